//! A level that is saved with its scene.

use std::collections::HashSet;

use godot::prelude::*;

use crate::generator::Host;
use crate::generator::driver::state;
use crate::map::{DungeonMap, DungeonMapSpawn};

#[derive(Default)]
pub struct Baked {
    pub map: Option<Gd<DungeonMap>>,
    /// From the generator to each node that was made. The editor keeps paths right when a node is
    /// renamed or moved.
    pub nodes: Array<NodePath>,
}

/// The baked nodes that still exist.
pub fn nodes<H: Host>(this: &Gd<H>) -> Vec<Gd<Node>> {
    let paths = state(this, |state| state.baked.nodes.clone());
    let generator = this.clone().upcast::<Node>();
    paths.iter_shared().filter_map(|path| generator.get_node_or_null(&path)).collect()
}

pub fn spawn_node<H: Host>(this: &Gd<H>, index: i64) -> Option<Gd<Node>> {
    let has_index = |node: &Gd<Node>| {
        DungeonMapSpawn::of(node).is_some_and(|spawn| spawn.bind().index == index)
    };
    nodes(this).into_iter().find(has_index)
}

/// The spawns of a baked level that no longer have a node. Without a population, none ever had.
pub fn gone_spawns<H: Host>(this: &Gd<H>) -> Option<PackedInt64Array> {
    let (map, had_nodes) =
        state(this, |state| (state.baked.map.clone(), !state.baked.nodes.is_empty()));
    let count = if had_nodes { map?.bind().map.spawns().len() as i64 } else { map.map(|_| 0)? };
    let staying = nodes(this).into_iter().filter(|node| !node.is_queued_for_deletion());
    let kept: HashSet<_> =
        staying.filter_map(|node| Some(DungeonMapSpawn::of(&node)?.bind().index)).collect();
    Some((0..count).filter(|index| !kept.contains(index)).collect())
}

/// Forgets the baked level, whose nodes become leftovers.
pub fn dissolve<H: Host>(this: &Gd<H>) {
    let nodes = nodes(this);
    state(this, |state| {
        state.baked = Baked::default();
        state.leftovers.extend(nodes.iter().map(Gd::instance_id));
    });
}
