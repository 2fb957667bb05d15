//! What the minimap, the fog and the room tracker ask of a world, beside its [`LoadedWorld`].

use std::rc::Rc;

use dungeon_core::map::{AreaId, EditedMap};
use dungeon_core::{Cell, Result};
use godot::prelude::*;

use super::loaded::LoadedWorld;
use super::queries;
use super::state::{WorldNode, stream};

/// A world node, whichever class it is.
pub trait WorldSource {
    /// `None` while no world runs.
    fn loaded(&self) -> Option<Rc<LoadedWorld>>;

    /// Whether a player who stands in `chunk` is there to play, and not on the way into a new world.
    fn is_in_play(&self, chunk: Cell) -> bool;

    /// The map of any chunk, with its edits. Making it may run the game's scripts.
    fn make_map(&self, chunk: Cell) -> Result<EditedMap>;

    /// As [`Targets::terrain_layers`](crate::level::Targets::terrain_layers), for a loaded chunk.
    fn layers(&self, chunk: Cell) -> Vec<Gd<Node>>;

    /// Whether an enemy that spawns in `room` of the chunk `map` has a node, or is still to get one.
    fn has_enemies(&self, map: &EditedMap, room: AreaId) -> bool;
}

impl<W: WorldNode> WorldSource for Gd<W> {
    fn loaded(&self) -> Option<Rc<LoadedWorld>> {
        Some(stream(self)?.loaded.clone())
    }

    fn is_in_play(&self, chunk: Cell) -> bool {
        queries::is_ready(self, chunk) && stream(self).is_some_and(|it| !it.is_arriving.get())
    }

    fn make_map(&self, chunk: Cell) -> Result<EditedMap> {
        queries::make_map(self, chunk)
    }

    fn layers(&self, chunk: Cell) -> Vec<Gd<Node>> {
        let layers = queries::painted(self, chunk).map(|chunk| chunk.level.terrain_layers());
        layers.into_iter().flatten().map(Gd::upcast).collect()
    }

    fn has_enemies(&self, map: &EditedMap, room: AreaId) -> bool {
        let (Some(stream), Some(chunk)) = (stream(self), map.original().chunk()) else {
            return false;
        };
        let (gone, live) = (stream.gone_spawns(map), stream.loaded.spawns.of_chunk(chunk.place));
        let has_all_nodes = queries::is_ready(self, chunk.place);
        let is_left = |index: usize| {
            live.iter().any(|it| it.0.index == index) || !has_all_nodes && !gone.contains(&index)
        };
        let spawns = map.original().room_graph().spawns(room).iter().map(|&index| index as usize);
        spawns.filter(|&index| map.original().spawns()[index].kind.is_enemy()).any(is_left)
    }
}
