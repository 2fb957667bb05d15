//! The members of `DungeonMap` that concern its storeys.

use dungeon_core::map::EditedMap;
use dungeon_core::{Cell, Rect};
use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use super::stair::DungeonMapStair;
use crate::util::convert;
use crate::util::log::logged;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns the number of storeys, which is 1 unless the map comes from a [DungeonStackLayout].
    #[func]
    fn get_storey_count(&self) -> i64 {
        self.map.original().storey_count() as i64
    }

    /// Returns one storey as a map of its own. Use it to ask about the cells of that storey, because
    /// the whole map's methods that take or return cells answer for storey 0. Logs an error and returns
    /// `null` if there is no such storey.
    ///
    /// The storey's [member start] is the landing where a player arrives, and its [member exit] is the
    /// landing where a player leaves. Its lists have only its own areas, doors, spawns and stairs. Ids,
    /// indexes, distances and scores are still those of the whole map. A storey cannot be saved or
    /// applied by itself.
    #[func]
    fn get_storey(&self, index: i64) -> Option<Gd<Self>> {
        let storey = self.map.check_storey(index).and_then(|index| self.map.storey(index));
        Some(Self::wrap(logged(storey.map_err(|it| it.within("get_storey()")))?, Vec::new()))
    }

    /// Returns the stairs between the storeys, in the order of their storeys.
    #[func]
    fn get_stairs(&self) -> Array<Gd<DungeonMapStair>> {
        let Some(stack) = self.map.level().original().stack() else { return Array::new() };
        let own = self.map.original().as_storey().map(|storey| stack.stairs_on(storey.index));
        own.unwrap_or(&stack.stairs).iter().map(|&it| DungeonMapStair::wrap(stack, it)).collect()
    }

    /// Returns a shortest path through the storeys, including `from` and `to`. Each point is
    /// (x, storey, y). Taking a stair is one step, from one landing to the other. The array is empty if
    /// there is no path.
    #[func]
    fn find_storey_path(&self, from: Vector3i, to: Vector3i) -> Array<Vector3i> {
        let level = self.map.level();
        let ends = on_sheet(level, from).zip(on_sheet(level, to));
        let path = ends.into_iter().flat_map(|(from, to)| level.find_storey_path(from, to, &[]));
        path.map(|cell| convert::storey_point(level.original(), cell)).collect()
    }
}

impl DungeonMap {
    /// What the questions about cells are answered from: this map, or its storey 0.
    pub(super) fn flat(&self) -> &EditedMap {
        match self.map.original().stack() {
            None => &self.map,
            Some(_) => self.first_storey.get_or_init(|| self.map.storey(0).unwrap_or_default()),
        }
    }

    /// Whether the lists of this map have what lies on that cell of the whole level.
    pub(super) fn has(&self, cell: Cell) -> bool {
        let level = self.map.level().original();
        self.map.original().as_storey().is_none_or(|storey| level.storey_of(cell) == storey.index)
    }
}

/// `None` for a point outside the level.
fn on_sheet(level: &EditedMap, Vector3i { x, y: storey, z }: Vector3i) -> Option<Cell> {
    let (storey, cell) = (level.check_storey(storey.into()).ok()?, Cell::new(x, z));
    let bounds = Rect::at(Cell::default(), level.original().storey_size());
    bounds.contains(cell).then(|| cell + level.original().storey_corner(storey))
}
