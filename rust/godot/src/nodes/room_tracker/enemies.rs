//! The enemies of each room. Nothing is searched in a frame: each enemy reports when it is freed.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};

use dungeon_core::map::EditedMap;
use godot::prelude::*;

use super::room::{Room, RoomKey};
use crate::util::tree;

pub struct Enemies {
    /// Only rooms that still have an enemy are listed.
    by_room: HashMap<RoomKey, (Room, Vec<InstanceId>)>,
    /// The room of each enemy that was freed.
    losses: (Sender<RoomKey>, Receiver<RoomKey>),
}

/// Sends its room when it is dropped.
struct LossReport(Sender<RoomKey>, RoomKey);

impl Drop for LossReport {
    fn drop(&mut self) {
        // Nobody listens any more if the level has changed.
        self.0.send(self.1).ok();
    }
}

impl Default for Enemies {
    fn default() -> Self {
        Self { by_room: HashMap::new(), losses: mpsc::channel() }
    }
}

impl Enemies {
    /// Counts the node `id`, if the spawn of `map` with that `index` is an enemy in a room.
    pub fn watch(&mut self, map: &EditedMap, index: usize, id: InstanceId) {
        let spawn = map.original().spawns().get(index).filter(|spawn| spawn.kind.is_enemy());
        let Some(room) = spawn.and_then(|spawn| Room::new(map.clone(), spawn.area)) else { return };
        let key = room.key;
        let (_, nodes) = self.by_room.entry(key).or_insert((room, Vec::new()));
        if nodes.contains(&id) {
            return;
        }
        nodes.push(id);
        // No signal says that a node is freed: `tree_exited` also comes when a node is moved, and
        // not when it is freed outside the tree. But freeing a node drops its connections.
        let report = LossReport(self.losses.0.clone(), key);
        if let Some(mut node) = tree::node_with_id(id) {
            let holder = Callable::from_fn("DungeonRoomTracker", move |_| {
                let _held = &report;
            });
            node.connect("renamed", &holder);
        }
    }

    /// True as soon as the room's last enemy is queued for deletion.
    pub fn is_empty(&self, room: RoomKey) -> bool {
        self.by_room.get(&room).is_none_or(|(_, nodes)| nodes.iter().copied().all(tree::is_gone))
    }

    /// A room that has lost its last node. Each room is returned once.
    pub fn next_emptied(&mut self) -> Option<Room> {
        let is_news = |&room: &RoomKey| self.by_room.contains_key(&room) && self.is_empty(room);
        let room = self.losses.1.try_iter().find(is_news)?;
        self.forget(room)
    }

    pub fn forget(&mut self, room: RoomKey) -> Option<Room> {
        self.by_room.remove(&room).map(|it| it.0)
    }
}
