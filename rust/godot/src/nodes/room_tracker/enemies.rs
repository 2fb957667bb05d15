//! The enemies of each room of one level. Nothing is searched in a frame: each enemy reports when
//! it is freed.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};

use dungeon_core::Map;
use dungeon_core::map::{AreaId, AreaKind};
use godot::prelude::*;

use crate::util::tree;

pub struct Enemies {
    /// Only rooms that still have an enemy are listed.
    by_room: HashMap<AreaId, Vec<InstanceId>>,
    /// The room of each enemy that was freed.
    losses: Receiver<AreaId>,
}

/// Sends its room when it is dropped.
struct LossReport(Sender<AreaId>, AreaId);

impl Drop for LossReport {
    fn drop(&mut self) {
        // Nobody listens any more if the level has changed.
        self.0.send(self.1).ok();
    }
}

impl Enemies {
    /// `nodes` has the index and the node of each spawn.
    pub fn watch(map: &Map, nodes: Vec<(usize, InstanceId)>) -> Self {
        let (sender, losses) = mpsc::channel();
        let mut by_room = HashMap::<_, Vec<_>>::new();
        for (index, id) in nodes {
            let Some(spawn) = map.spawns().get(index) else { continue };
            if !spawn.kind.is_enemy() || map.areas()[spawn.area].kind != AreaKind::Room {
                continue;
            }
            by_room.entry(spawn.area).or_default().push(id);
            // No signal says that a node is freed: `tree_exited` also comes when a node is moved, and
            // not when it is freed outside the tree. But freeing a node drops its connections.
            let report = LossReport(sender.clone(), spawn.area);
            if let Some(mut node) = tree::node_with_id(id) {
                let holder = Callable::from_fn("DungeonRoomTracker", move |_| {
                    let _held = &report;
                });
                node.connect("renamed", &holder);
            }
        }
        Self { by_room, losses }
    }

    /// True as soon as the room's last enemy is queued for deletion.
    pub fn is_cleared(&self, room: AreaId) -> bool {
        self.by_room.get(&room).is_none_or(|nodes| nodes.iter().copied().all(tree::is_gone))
    }

    /// A room that has lost its last enemy. Each room is returned once.
    pub fn next_cleared(&mut self) -> Option<AreaId> {
        let is_news = |&room: &AreaId| self.by_room.contains_key(&room) && self.is_cleared(room);
        let room = self.losses.try_iter().find(is_news)?;
        self.by_room.remove(&room);
        Some(room)
    }
}
