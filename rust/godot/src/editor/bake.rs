//! The Bake and Clear buttons.

use dungeon_core::{Error, Result, refuse};
use godot::global::push_error;
use godot::prelude::*;

use super::preview;
use super::state::EditedGenerator;
use super::undo::Action;
use crate::backend::{Backend, PaintBackend};
use crate::generator::request::{self, LevelRequest};
use crate::generator::state::targets;
use crate::generator::{baked, scripts, storeys};
use crate::level::{Added, DECORATION, GROUND, Level, Targets, WALLS};
use crate::resources::map::DungeonMap;

/// Metadata of the node that holds baked spawns when the generator has no `spawn_parent`.
const SPAWN_GROUP: &str = "_dungeon_baked_spawns";

/// Writes the previewed level into the scene.
pub fn bake<G: EditedGenerator>(this: &Gd<G>) {
    if let Err(error) = try_to_bake(this) {
        push_error(&[format!("Nothing was baked. {error}").to_variant()]);
    }
}

/// Empties the targets and removes what was baked, so that the preview is back.
pub fn clear<G: EditedGenerator>(this: &Gd<G>) {
    if let Err(error) = try_to_clear(this) {
        push_error(&[format!("Nothing was cleared. {error}").to_variant()]);
    }
}

fn try_to_bake<G: EditedGenerator>(this: &Gd<G>) -> Result<()> {
    let generator = this.clone().upcast::<Node>();
    let seed = this.bind().settings().fixed_seed();
    let LevelRequest { output: Some(mut output), build } = request::for_seed(this, seed)? else {
        return Ok(());
    };
    let changed = [given_layers(&output.targets), vec![output.spawn_parent.clone()]].concat();
    let root = saving_root(this, changed)?;
    let mut result = scripts::calling(this, || build.run(true)).ok_or(Error::Cancelled)??;
    let Some(painting) = &result.painting else { return Ok(()) };

    let mut action = Action::new();
    action.set(
        &generator,
        "_baked_look",
        &output.look_fingerprint(result.paintings()).to_variant(),
    );
    remove_baked_nodes(this, &mut action);
    if output.spawn_parent == generator && !result.map.original().spawns().is_empty() {
        output.spawn_parent = spawn_group(&generator).unwrap_or_else(|| {
            let group = new_spawn_group::<G::Backend>(&generator);
            action.add(&group, &root);
            group
        });
    }
    output.targets.free_internal();
    for (index, cells) in painting.layers().into_iter().enumerate() {
        if index == GROUND || !cells.is_empty() {
            add_layer(&mut action, &mut output.targets, index, &root);
        }
    }
    // Painting would do this too, but outside the history.
    let mut ground = output.targets.ground().upcast::<Node>();
    if output.is_y_sorted() && ground.get_parent().as_ref() == Some(&generator) {
        action.set(&generator, "y_sort_enabled", &true.to_variant());
    }
    // The game makes the navigation region when it starts.
    result.navigation = None;
    result.storeys.iter_mut().for_each(|storey| storey.navigation = None);
    let map = DungeonMap::wrap(result.map.clone(), result.warnings.clone());
    let layers = given_layers(&output.targets);
    let level = Level::new(output, result, &[]);
    let storeys = level.storey_grounds();
    for (index, storey) in (0..).zip(&storeys) {
        ground.add_child(storey);
        ground.move_child(storey, index);
    }
    level.add_storeys();
    action.repaint::<G::Backend>(&layers, || level.paint_all());
    while !matches!(level.add_next_node(), Added::All) {}

    let mut nodes = level.stop().existing();
    // A storey brings its own nodes along.
    nodes.retain(|node| !storeys.iter().any(|storey| storey.is_ancestor_of(node)));
    nodes.iter().for_each(|node| action.add(node, &root));
    let paths = nodes.iter().map(|node| generator.get_path_to(node)).collect();
    record(this, action, "Bake Dungeon", Some(map), paths);
    Ok(())
}

fn try_to_clear<G: EditedGenerator>(this: &Gd<G>) -> Result<()> {
    let targets = targets(this);
    let layers = targets.as_ref().map(given_layers).unwrap_or_default();
    saving_root(this, layers.clone())?;
    let mut action = Action::new();
    action.set(&this.clone().upcast(), "_baked_look", &0.to_variant());
    remove_baked_nodes(this, &mut action);
    action.repaint::<G::Backend>(&layers, || targets.iter().for_each(Targets::clear));
    record(this, action, "Clear Dungeon", None, Array::new());
    Ok(())
}

/// The group of spawns stays if the user has put a node into it.
fn remove_baked_nodes<G: EditedGenerator>(this: &Gd<G>, action: &mut Action) {
    baked::nodes(this).iter().for_each(|node| action.remove(node));
    let group = spawn_group(&this.clone().upcast());
    group.filter(|group| group.get_child_count() == 0).inspect(|group| action.remove(group));
}

/// The child of the generator that an earlier bake has put its spawns into.
fn spawn_group(generator: &Gd<Node>) -> Option<Gd<Node>> {
    generator.get_children().iter_shared().find(|child| child.has_meta(SPAWN_GROUP))
}

fn new_spawn_group<B: Backend>(generator: &Gd<Node>) -> Gd<Node> {
    let mut group = B::new_holder();
    group.set_name("Spawns");
    group.set_display_folded(true);
    group.set_meta(SPAWN_GROUP, &true.to_variant());
    generator.clone().add_child_ex(&group).force_readable_name(true).done();
    group
}

/// The root of the scene being edited, if it saves what happens to `changed` and the baked nodes.
fn saving_root<G: EditedGenerator>(this: &Gd<G>, changed: Vec<Gd<Node>>) -> Result<Gd<Node>> {
    let root = preview::outermost_owner(&this.clone().upcast());
    let is_foreign = |node: &Gd<Node>| *node != root && node.get_owner().as_ref() != Some(&root);
    let baked = baked::nodes(this).into_iter().chain(spawn_group(&this.clone().upcast()));
    if let Some(node) = changed.into_iter().chain(baked).find(is_foreign) {
        refuse!(
            "{} belongs to another scene, which this one does not save. Open that scene, or pick a node of this one.",
            node.get_name()
        );
    }
    Ok(root)
}

fn record<G: EditedGenerator>(
    this: &Gd<G>,
    mut action: Action,
    name: &str,
    map: Option<Gd<DungeonMap>>,
    paths: Array<NodePath>,
) {
    let generator = this.clone().upcast::<Node>();
    action.set(&generator, "_baked_map", &map.to_variant());
    action.set(&generator, "_baked_nodes", &paths.to_variant());
    action.commit(name, &generator);
    preview::remove_unused_holder(this);
    storeys::show(this);
    preview::refresh(this);
}

/// Makes an ordinary layer the target with that index, unless there is one.
fn add_layer<B: Backend>(
    action: &mut Action,
    targets: &mut Targets<B>,
    index: usize,
    root: &Gd<Node>,
) {
    if targets.list[index].given.is_some() {
        return;
    }
    let layer = B::Layer::new_alloc();
    let mut node = layer.clone().upcast::<Node>();
    let ground = targets.list[GROUND].given.clone().map(Gd::upcast::<Node>);
    if ground.is_some() {
        targets.copy_model(index, &mut node);
    }
    node.set_name(targets.list[index].name);
    let mut parent = ground.unwrap_or(targets.host.clone());
    parent.add_child_ex(&node).force_readable_name(true).done();
    // As in the preview, a layer is drawn before the other children, and decoration after walls.
    let walls = targets.list[WALLS].given.clone().map(Gd::upcast::<Node>);
    let walls =
        walls.filter(|walls| index == DECORATION && walls.get_parent().as_ref() == Some(&parent));
    parent.move_child(&node, walls.map_or(0, |walls| walls.get_index() + 1));
    action.add(&node, root);
    action.set(&targets.host, B::TARGETS[index], &node.to_variant());
    targets.list[index].given = Some(layer);
}

fn given_layers<B: PaintBackend>(targets: &Targets<B>) -> Vec<Gd<Node>> {
    targets.given().map(|layer| layer.clone().upcast()).collect()
}
