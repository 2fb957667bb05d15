//! The Bake and Clear buttons.

use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::undo::Action;
use super::{baked, preview};
use crate::generator::level::{Level, Step};
use crate::generator::{Host, driver, order};
use crate::map::DungeonMap;
use crate::paint::{Medium, Targets, inherit};

/// The names of the layers that baking adds where the user has none.
const LAYER_NAMES: [&str; 3] = ["Ground", "Walls", "Decoration"];

/// Writes the previewed level into the scene.
pub fn bake<H: Host>(this: &Gd<H>) {
    if let Err(error) = try_to_bake(this) {
        godot::global::push_error(&[format!("Nothing was baked. {error}").to_variant()]);
    }
}

fn try_to_bake<H: Host>(this: &Gd<H>) -> Result<()> {
    let generator = this.clone().upcast::<Node>();
    let root = generator.get_owner().unwrap_or(generator.clone());
    let seed = this.bind().settings().fixed_seed();
    let (Some(mut stage), work) = order::for_seed(this, seed)? else { return Ok(()) };
    let layers =
        stage.easel.targets.given.iter().flatten().map(|layer| layer.clone().upcast::<Node>());
    if let Some(node) = layers
        .chain([stage.spawn_parent.clone()])
        .find(|node| *node != root && node.get_owner() != Some(root.clone()))
    {
        refuse!(
            "{} belongs to another scene, which this one does not save. Pick a node of this scene.",
            node.get_name()
        );
    }
    let product = work.run(&mut ())?;
    let Some(painting) = &product.painting else { return Ok(()) };

    let mut action = Action::new();
    baked::nodes(this).iter().for_each(|node| action.remove(node));
    stage.easel.targets.remove_own();
    for (index, strokes) in painting.layers().into_iter().enumerate() {
        if index == 0 || !strokes.is_empty() {
            add_layer(&mut action, &mut stage.easel.targets, index, &root);
        }
    }
    action.repaint::<H::Medium>(&given_layers(&stage.easel.targets), || stage.easel.show(painting));

    let mut level = Level::new(stage, product.map.clone(), None, &[]);
    while level.is_growing() {
        if let Step::Spawn(crowd) = level.step() {
            crowd.enter_next();
        }
    }
    let nodes: Vec<Gd<Node>> =
        level.disband().into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()).collect();
    nodes.iter().for_each(|node| action.adopt(node, &root));
    let paths = nodes.iter().map(|node| generator.get_path_to(node)).collect();
    record(
        this,
        action,
        "Bake Dungeon",
        Some(DungeonMap::wrap(product.map, product.warnings)),
        paths,
    );
    Ok(())
}

/// Empties the targets and removes what was baked, so that the preview is back.
pub fn clear<H: Host>(this: &Gd<H>) {
    let mut action = Action::new();
    baked::nodes(this).iter().for_each(|node| action.remove(node));
    if let Some(targets) = driver::targets(this) {
        action.repaint::<H::Medium>(&given_layers(&targets), || targets.clear());
    }
    record(this, action, "Clear Dungeon", None, Array::new());
}

fn record<H: Host>(
    this: &Gd<H>,
    mut action: Action,
    name: &str,
    map: Option<Gd<DungeonMap>>,
    paths: Array<NodePath>,
) {
    let generator = this.clone().upcast::<Node>();
    action.set(&generator, "_baked_map", &map.to_variant());
    action.set(&generator, "_baked_nodes", &paths.to_variant());
    action.commit(name, &generator);
    preview::refresh(this);
}

/// Makes an ordinary layer the target with that index, unless there is one.
fn add_layer<M: Medium>(
    action: &mut Action,
    targets: &mut Targets<M>,
    index: usize,
    root: &Gd<Node>,
) {
    if targets.given[index].is_some() {
        return;
    }
    let layer = M::Layer::new_alloc();
    let mut node = layer.clone().upcast::<Node>();
    let ground = targets.given[0].clone().map(Gd::upcast::<Node>);
    if let Some(ground) = &ground {
        inherit::<M>(&mut node, ground);
    }
    node.set_name(LAYER_NAMES[index]);
    let mut parent = ground.unwrap_or(targets.host.clone());
    parent.add_child_ex(&node).force_readable_name(true).done();
    // Beneath the other children, as in the preview, but decoration lies on walls.
    let walls = targets.given[1].clone().map(Gd::upcast::<Node>);
    let walls = walls.filter(|walls| index == 2 && walls.get_parent().as_ref() == Some(&parent));
    parent.move_child(&node, walls.map_or(0, |walls| walls.get_index() + 1));
    action.adopt(&node, root);
    action.set(&targets.host, M::TARGETS[index], &node.to_variant());
    targets.given[index] = Some(layer);
}

fn given_layers<M: Medium>(targets: &Targets<M>) -> Vec<Gd<Node>> {
    targets.given.iter().flatten().map(|layer| layer.clone().upcast()).collect()
}
