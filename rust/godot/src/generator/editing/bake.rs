//! The Bake and Clear buttons.

use dungeon_core::{Result, refuse};
use godot::global::push_error;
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
        push_error(&[format!("Nothing was baked. {error}").to_variant()]);
    }
}

/// Empties the targets and removes what was baked, so that the preview is back.
pub fn clear<H: Host>(this: &Gd<H>) {
    if let Err(error) = try_to_clear(this) {
        push_error(&[format!("Nothing was cleared. {error}").to_variant()]);
    }
}

fn try_to_bake<H: Host>(this: &Gd<H>) -> Result<()> {
    let generator = this.clone().upcast::<Node>();
    let seed = this.bind().settings().fixed_seed();
    let (Some(mut stage), work) = order::for_seed(this, seed)? else { return Ok(()) };
    let layers = given_layers(&stage.easel.targets);
    let root = saving_root(this, [layers, vec![stage.spawn_parent.clone()]].concat())?;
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

    let mut level = Level::new(stage, product.map.clone(), product.outfits, None, &[]);
    while level.is_growing() {
        match level.step() {
            Step::AddPiece(troupe) => troupe.enter_next(),
            Step::Spawn(crowd) => drop(crowd.enter_next()),
            Step::Nothing | Step::AddRegion { .. } => {}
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

fn try_to_clear<H: Host>(this: &Gd<H>) -> Result<()> {
    let targets = driver::targets(this);
    let layers = targets.as_ref().map(given_layers).unwrap_or_default();
    saving_root(this, layers.clone())?;
    let mut action = Action::new();
    baked::nodes(this).iter().for_each(|node| action.remove(node));
    action.repaint::<H::Medium>(&layers, || targets.iter().for_each(Targets::clear));
    record(this, action, "Clear Dungeon", None, Array::new());
    Ok(())
}

/// The root of the scene being edited, if it saves what happens to `changed` and the baked nodes.
fn saving_root<H: Host>(this: &Gd<H>, changed: Vec<Gd<Node>>) -> Result<Gd<Node>> {
    let root = preview::outermost_owner(&this.clone().upcast());
    let is_foreign = |node: &Gd<Node>| *node != root && node.get_owner().as_ref() != Some(&root);
    if let Some(node) = changed.into_iter().chain(baked::nodes(this)).find(is_foreign) {
        refuse!(
            "{} belongs to another scene, which this one does not save. Open that scene, or pick a node of this one.",
            node.get_name()
        );
    }
    Ok(root)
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
    preview::remove_if_baked(this);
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
