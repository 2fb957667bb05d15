//! The spawned nodes of a world. A node may walk out of its chunk, and outlive it.

use std::cell::{self, RefCell};

use dungeon_core::Cell;
use dungeon_core::world::WorldChanges;
use godot::prelude::*;

use crate::util::tree;

/// A spawn that has a node.
#[derive(Clone, Copy)]
pub struct LiveSpawn {
    pub node: InstanceId,
    /// The chunk whose map has the spawn. The node may stand in another.
    pub chunk: Cell,
    /// Among the spawns of that map.
    pub index: usize,
    /// The spawn's top left cell on that map.
    pub cell: Cell,
}

#[derive(Default)]
pub struct LiveSpawns {
    /// The oldest first.
    list: RefCell<Vec<LiveSpawn>>,
    added_count: cell::Cell<u64>,
}

impl LiveSpawns {
    pub fn add(&self, spawn: LiveSpawn) {
        self.list.borrow_mut().push(spawn);
        self.added_count.update(|count| count + 1);
    }

    /// Those that were added since the last call with the same `count`, which begins at 0. If some of
    /// them have left already, as many older ones come again.
    pub fn added_since(&self, count: &mut u64) -> Vec<LiveSpawn> {
        let new = self.added_count.get() - std::mem::replace(count, self.added_count.get());
        let list = self.list.borrow();
        list[list.len().saturating_sub(new as usize)..].to_vec()
    }

    /// Each one whose node exists and is not about to be freed.
    pub fn all(&self) -> Vec<(LiveSpawn, Gd<Node>)> {
        self.list.borrow().iter().filter_map(with_node).collect()
    }

    /// As [`Self::all`], for the spawns of one chunk's map.
    pub fn of_chunk(&self, chunk: Cell) -> Vec<(LiveSpawn, Gd<Node>)> {
        self.list.borrow().iter().filter(|it| it.chunk == chunk).filter_map(with_node).collect()
    }

    /// Forgets the nodes that the game has freed, and records their spawns as gone.
    pub fn record_freed(&self, changes: &mut WorldChanges) {
        let mut list = self.list.borrow_mut();
        for spawn in list.extract_if(.., |it| tree::is_gone(it.node)) {
            changes.record_gone_spawn(spawn.chunk, spawn.cell);
        }
    }

    /// Forgets the nodes that `is_released` picks, and gives them. It must run no script.
    pub fn release(
        &self,
        mut is_released: impl FnMut(&LiveSpawn, &Gd<Node>) -> bool,
    ) -> Vec<Gd<Node>> {
        let mut list = self.list.borrow_mut();
        let released = list
            .extract_if(.., |it| with_node(it).is_some_and(|(it, node)| is_released(&it, &node)));
        released.filter_map(|it| tree::node_with_id(it.node)).collect()
    }
}

/// Whether the game keeps `node` for itself, as an inventory does: out of the tree, or below the player.
pub fn is_taken(node: &Gd<Node>, follow: Option<&Gd<Node>>) -> bool {
    node.get_parent().is_none() || follow.is_some_and(|follow| follow.is_ancestor_of(node))
}

fn with_node(spawn: &LiveSpawn) -> Option<(LiveSpawn, Gd<Node>)> {
    Some((*spawn, tree::node_with_id(spawn.node).filter(|it| !it.is_queued_for_deletion())?))
}
