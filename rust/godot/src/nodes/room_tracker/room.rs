//! A room of a level or of a chunk, and which room a cell counts for.

use dungeon_core::map::{AreaId, AreaKind, CellReader, EditedMap};
use dungeon_core::{Cell, CellKind, Rect};
use godot::prelude::*;

use crate::nodes::source::Current;
use crate::resources::map::DungeonMapArea;

/// A chunk and an id on its map. A level counts as the chunk (0, 0).
pub type RoomKey = (Cell, AreaId);

/// It keeps its map, so that it can still be reported when its level or its chunk is gone.
#[derive(Clone)]
pub struct Room {
    pub key: RoomKey,
    pub map: EditedMap,
}

impl Room {
    /// `None` unless the area `id` of `map` is a room.
    pub fn new(map: EditedMap, id: AreaId) -> Option<Self> {
        let chunk = map.original().chunk().map(|it| it.place).unwrap_or_default();
        (map.area_kind(id) == AreaKind::Room).then_some(Self { key: (chunk, id), map })
    }

    /// The room with that key, if its map is at hand.
    pub fn of(current: &Current, (chunk, id): RoomKey) -> Option<Self> {
        match current {
            Current::Level(level) if chunk == Cell::default() => Self::new(level.map.clone(), id),
            Current::Level(_) => None,
            Current::World(world) => Self::new(world.cells().map(chunk)?.clone(), id),
        }
    }

    /// As it is after the latest edits.
    pub fn renewed(&self, current: &Current) -> Self {
        Self::of(current, self.key).unwrap_or_else(|| self.clone())
    }

    pub fn area(&self) -> Gd<DungeonMapArea> {
        DungeonMapArea::wrap(self.map.whole(), self.key.1)
    }
}

/// The rest of a room that lies across the border of two chunks.
pub fn other_half(current: &Current, (chunk, id): RoomKey) -> Option<RoomKey> {
    match current {
        Current::Level(_) => None,
        Current::World(world) => world.cells().other_half(chunk, id),
    }
}

/// The area that `cell` counts for, when the player has been in `room`.
///
/// A doorway or a wall counts for the room that the player is in, and for no other room. So a door
/// that shuts on entry is behind the player, and brushing a wall does not leave the room.
pub fn area_for(current: &Current, cell: Cell, room: Option<RoomKey>) -> Option<RoomKey> {
    let is_in_room = |cell| {
        let area = area_at(current, cell);
        area.is_some() && (area == room || area == room.and_then(|it| other_half(current, it)))
    };
    let kind = match current {
        Current::Level(level) => level.map.cell(cell),
        Current::World(world) => world.cells().cell(cell),
    };
    match kind {
        CellKind::Solid => None,
        CellKind::Door | CellKind::Wall => {
            room.filter(|_| Rect::of(cell).grown(1).cells().any(is_in_room))
        }
        _ if is_in_room(cell) => room,
        _ => area_at(current, cell),
    }
}

fn area_at(current: &Current, cell: Cell) -> Option<RoomKey> {
    match current {
        Current::Level(level) => Some((Cell::default(), level.map.area_at(cell)?)),
        Current::World(world) => {
            let (chunk, local) = world.grid().locate(cell);
            Some((chunk, world.cells().map(chunk)?.area_at(local)?))
        }
    }
}
