//! The nodes of a level that is saved with its scene.

use std::collections::HashSet;

use godot::prelude::*;

use super::state::{Generator, with_state};
use crate::backend::is_storey_path;
use crate::level::{OldNodes, is_decoration_path};
use crate::resources::map::DungeonMapSpawn;

/// The baked nodes that still exist.
pub fn nodes(this: &Gd<impl Generator>) -> Vec<Gd<Node>> {
    let paths = with_state(this, |state| state.baked_nodes.clone());
    let generator = this.clone().upcast::<Node>();
    paths.iter_shared().filter_map(|path| generator.get_node_or_null(&path)).collect()
}

pub fn spawn_node(this: &Gd<impl Generator>, index: usize) -> Option<Gd<Node>> {
    nodes(this).into_iter().find(|node| spawn_index(node) == Some(index))
}

/// The index and the node of each spawn that still has a node.
pub fn spawn_nodes(this: &Gd<impl Generator>) -> Vec<(usize, InstanceId)> {
    nodes(this).iter().filter_map(|node| Some((spawn_index(node)?, node.instance_id()))).collect()
}

/// The indexes below `spawn_count` that no longer have a node. A level that was baked without any
/// node but decoration and storeys has lost none.
pub fn gone_spawns(this: &Gd<impl Generator>, spawn_count: usize) -> Vec<usize> {
    if with_state(this, |state| {
        state.baked_nodes.iter_shared().all(|it| is_decoration_path(&it) || is_storey_path(&it))
    }) {
        return Vec::new();
    }
    let staying = nodes(this).into_iter().filter(|node| !node.is_queued_for_deletion());
    let kept: HashSet<_> = staying.filter_map(|node| spawn_index(&node)).collect();
    (0..spawn_count).filter(|index| !kept.contains(index)).collect()
}

/// Moves the baked nodes into `old`, to be freed with the rest of their level.
pub fn release(this: &Gd<impl Generator>, spawn_count: usize, old: &mut OldNodes) {
    old.add_gone_spawns(gone_spawns(this, spawn_count));
    nodes(this).iter().for_each(|node| old.add(node.instance_id(), spawn_index(node)));
    with_state(this, |state| state.baked_nodes = Array::new());
}

fn spawn_index(node: &Node) -> Option<usize> {
    DungeonMapSpawn::of(node)?.bind().index.try_into().ok()
}
