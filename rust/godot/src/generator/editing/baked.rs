//! A level that is saved with its scene.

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

/// Forgets the baked level, whose nodes become leftovers.
pub fn dissolve<H: Host>(this: &Gd<H>) {
    let nodes = nodes(this);
    state(this, |state| {
        state.baked = Baked::default();
        state.leftovers.extend(nodes.iter().map(Gd::instance_id));
    });
}
