//! What a tracker knows of one level or one world.

use super::enemies::Enemies;
use super::room::{Room, other_half};
use crate::nodes::source::{Current, Identity, Source};

pub struct Tracked {
    pub identity: Identity,
    /// Where the followed node is.
    pub room: Option<Room>,
    enemies: Enemies,
    /// How many of a world's spawns were looked at.
    spawn_count: u64,
}

impl Tracked {
    pub fn new(source: &Source, current: &Current) -> Self {
        let mut enemies = Enemies::default();
        if let (Source::Generator(generator), Current::Level(level)) = (source, current) {
            generator
                .spawn_nodes()
                .into_iter()
                .for_each(|(index, id)| enemies.watch(&level.map, index, id));
        }
        Self { identity: current.identity(), room: None, enemies, spawn_count: 0 }
    }

    /// A room whose last enemy the game has freed. Each room is returned once.
    pub fn next_cleared(&mut self, source: &Source, current: &Current) -> Option<Room> {
        let Current::World(world) = current else {
            return Some(self.enemies.next_emptied()?.renewed(current));
        };
        for spawn in world.spawns.added_since(&mut self.spawn_count) {
            if let Some(map) = world.cells().map(spawn.chunk) {
                self.enemies.watch(map, spawn.index, spawn.node);
            }
        }
        // The nodes of a chunk that is unloaded are freed too, but its enemies come back.
        let mut emptied = std::iter::from_fn(|| self.enemies.next_emptied());
        let room = emptied.find(|room| is_cleared(source, current, room))?;
        other_half(current, room.key).and_then(|half| self.enemies.forget(half));
        Some(room.renewed(current))
    }

    /// As [`is_cleared`], but faster in a level.
    pub fn is_cleared(&self, source: &Source, current: &Current, room: &Room) -> bool {
        match current {
            Current::Level(_) => self.enemies.is_empty(room.key),
            Current::World(_) => is_cleared(source, current, room),
        }
    }
}

/// Whether no enemy of `room` has a node or is still to get one.
pub fn is_cleared(source: &Source, current: &Current, room: &Room) -> bool {
    match source {
        Source::Generator(generator) => {
            let map = room.map.original();
            let mut spawns =
                map.room_graph().spawns(room.key.1).iter().map(|&index| index as usize);
            !spawns.any(|index| map.spawns()[index].kind.is_enemy() && generator.has_spawn(index))
        }
        Source::World(world) => {
            let half = other_half(current, room.key).and_then(|half| Room::of(current, half));
            !half.iter().chain([room]).any(|it| world.has_enemies(&it.map, it.key.1))
        }
    }
}
