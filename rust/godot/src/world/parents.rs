//! The internal nodes that hold what a world shows.

use godot::prelude::*;

use crate::backend::Backend;
use crate::util::tree;

const ROOT: &str = "DungeonWorld";

/// They outlive each world of their node, so that the paths to spawns are the same on every peer.
#[derive(Clone)]
pub struct Parents {
    pub root: Gd<Node>,
    pub chunks: Gd<Node>,
    pub regions: Gd<Node>,
    /// After the chunks, so that no chunk is drawn over a monster that walks into it.
    pub spawns: Gd<Node>,
}

impl Parents {
    /// Those of `host`, which are made if it has none.
    pub fn of<B: Backend>(host: &Gd<Node>) -> Self {
        let child = |parent: &Gd<Node>, name| {
            tree::child_named(parent, name).unwrap_or_else(|| {
                let holder = B::new_holder();
                tree::add_internal_now(parent, holder.clone(), name);
                holder
            })
        };
        let root = child(host, ROOT);
        let [chunks, regions, spawns] = ["Chunks", "Regions", "Spawns"].map(|it| child(&root, it));
        Self { root, chunks, regions, spawns }
    }

    pub fn are_alive(&self) -> bool {
        [&self.root, &self.chunks, &self.regions, &self.spawns]
            .into_iter()
            .all(Gd::is_instance_valid)
    }

    /// Has the tiles of all chunks and the spawns sorted together, or not.
    pub fn set_y_sorted(&self, is_sorted: bool) {
        for node in [&self.root, &self.chunks, &self.spawns] {
            node.clone().set("y_sort_enabled", &is_sorted.to_variant());
        }
    }

    /// Frees what they hold. After a reload of the library, no world knows those nodes.
    pub fn empty(&self) {
        for parent in [&self.chunks, &self.regions, &self.spawns] {
            parent.get_children_ex().include_internal(true).done().iter_shared().for_each(retire);
        }
    }
}

/// Frees `node` at the end of the frame, since it may be the caller. Its name is free at once.
pub fn retire(mut node: Gd<Node>) {
    if node.is_instance_valid() {
        node.queue_free();
        give_up_name(node);
    }
}

pub fn give_up_name(mut node: Gd<Node>) {
    let name = format!("Retired{}", node.instance_id().to_i64());
    node.set_name(&name);
}
