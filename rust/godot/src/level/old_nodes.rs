//! The nodes of a level that is being replaced.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::prelude::*;

use crate::util::tree;

/// A spawn that the game freed is gone, and one that is freed here is not. So a save that is made
/// while the next level is painted still describes the old level.
#[derive(Default)]
pub struct OldNodes {
    /// Each node that is still to be freed, with the index of its spawn if it is one.
    nodes: RefCell<Vec<(InstanceId, Option<usize>)>>,
    gone: RefCell<BTreeSet<usize>>,
}

impl OldNodes {
    pub fn add(&mut self, node: InstanceId, spawn: Option<usize>) {
        self.nodes.get_mut().push((node, spawn));
    }

    pub fn add_gone_spawns(&mut self, indexes: impl IntoIterator<Item = usize>) {
        self.gone.get_mut().extend(indexes);
    }

    /// The nodes that still exist, in the order in which they were added.
    pub fn existing(&self) -> Vec<Gd<Node>> {
        self.nodes.borrow().iter().filter_map(|&(id, _)| tree::node_with_id(id)).collect()
    }

    /// In rising order.
    pub fn gone_spawns(&self) -> Vec<usize> {
        let mut gone = self.gone.borrow().clone();
        let nodes = self.nodes.borrow();
        gone.extend(nodes.iter().filter(|(id, _)| tree::is_gone(*id)).filter_map(|node| node.1));
        gone.into_iter().collect()
    }

    /// Frees one node now, so that its cost counts in this frame. No script of the level may be
    /// running. Returns false if no node was left.
    pub fn free_next(&self) -> bool {
        let Some(id) = self.pop() else { return false };
        tree::node_with_id(id).into_iter().for_each(Gd::free);
        true
    }

    /// Frees every node at the end of the frame, since one of them may be the caller. The names
    /// are free at once for the next level's nodes. Returns the nodes that wait to be freed.
    pub fn free_all(&self) -> Vec<InstanceId> {
        let mut retired = Vec::new();
        while let Some(id) = self.pop() {
            if let Some(mut node) = tree::node_with_id(id) {
                node.queue_free();
                node.set_name(&format!("Retired{}", id.to_i64()));
                retired.push(id);
            }
        }
        retired
    }

    fn pop(&self) -> Option<InstanceId> {
        let (id, spawn) = self.nodes.borrow_mut().pop()?;
        self.gone.borrow_mut().extend(spawn.filter(|_| tree::is_gone(id)));
        Some(id)
    }
}
