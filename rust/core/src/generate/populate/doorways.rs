//! The places for things that bar a way: doors, drawn spots, alcove mouths and narrows.

use std::collections::{BTreeMap, BinaryHeap};

use super::floor::Floor;
use super::narrows;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::map::{AreaId, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// Narrows come in rows, so one keeps this many cells clear of whatever bars another.
const NARROWS_GAP: i32 = 3;

/// A row of cells across a way.
#[derive(Clone, Copy, Debug)]
pub struct Doorway {
    pub rect: Rect,
    /// The way through it that leads away from the start.
    pub facing: Direction,
    is_narrow: bool,
}

impl Doorway {
    fn new(map: &Map, (rect, way): (Rect, Direction), is_narrow: bool) -> Self {
        let side = |way| map.distances[rect.top_left().step(way)];
        let facing = if side(way) < side(way.opposite()) { way.opposite() } else { way };
        Self { rect, facing, is_narrow }
    }

    pub fn width(&self) -> i32 {
        self.rect.width.max(self.rect.height)
    }

    /// A cell on its far side.
    pub fn beyond(&self) -> Cell {
        self.rect.top_left().step(self.facing)
    }

    /// Whether none of `barred` lies within `gap` cells, or within a narrow's own gap.
    pub fn keeps_clear_of(&self, barred: &BitGrid, gap: i32) -> bool {
        !barred.any_in(self.rect.grown(if self.is_narrow { NARROWS_GAP } else { gap }))
    }

    pub fn is_vacant(&self, floor: &Floor, kind: SpawnKind) -> bool {
        self.keeps_clear_of(&floor.barred, 0)
            && self.rect.cells().all(|cell| floor.is_vacant(kind, cell))
    }

    /// Whether no drawn spot of `kind` rules it out, on either side.
    fn is_derived(&self, floor: &Floor, kind: SpawnKind) -> bool {
        let cell = self.rect.top_left();
        let cells = [cell, self.beyond(), cell.step(self.facing.opposite())];
        cells
            .iter()
            .all(|&cell| floor.spots.are_derived(kind, floor.map.areas.id_of_walkable(cell)))
    }
}

/// The doorways with a drawn spot of `kind`, and the doors that those do not rule out.
pub fn doors(floor: &Floor, kind: SpawnKind) -> Vec<Doorway> {
    let doors = floor.map.doors().iter();
    let doors =
        doors.map(|door| Doorway { rect: door.rect, facing: door.facing, is_narrow: false });
    let mut doorways = drawn(floor, kind, doors.clone());
    doorways.extend(doors.filter(|door| door.is_derived(floor, kind)));
    doorways
}

/// A spot stands for its door, else for the passage that it lies in, else for its own cell.
fn drawn(floor: &Floor, kind: SpawnKind, doors: impl Iterator<Item = Doorway>) -> Vec<Doorway> {
    if floor.spots.of(kind).len() == 0 {
        return Vec::new();
    }
    let map = &*floor.map;
    let door_at: BTreeMap<_, _> =
        doors.flat_map(|door| door.rect.cells().map(move |cell| (cell, door))).collect();
    let doorway = |cell| {
        let alone = Doorway { rect: Rect::of(cell), facing: Direction::Down, is_narrow: false };
        door_at.get(&cell).copied().or_else(|| passage(map, cell)).unwrap_or(alone)
    };
    floor.spots.of(kind).map(doorway).collect()
}

/// The doorway through `cell` that is no part of a door.
fn passage(map: &Map, cell: Cell) -> Option<Doorway> {
    let run = narrows::through(map, cell)?;
    run.0
        .cells()
        .all(|cell| map.cells[cell] != CellKind::Door)
        .then(|| Doorway::new(map, run, false))
}

/// The narrows that no drawn spot of `kind` rules out.
pub fn narrows(floor: &Floor, kind: SpawnKind) -> Vec<Doorway> {
    let all = narrows::all(floor.map).into_iter().map(|run| Doorway::new(floor.map, run, true));
    all.filter(|narrow| narrow.is_derived(floor, kind)).collect()
}

/// Where the way from the start enters `area`, unless a door or a drawn spot of `kind` serves.
pub fn mouth(floor: &Floor, kind: SpawnKind, area: AreaId) -> Option<Doorway> {
    let first = floor.map.areas.cells(area).min_by_key(|&cell| floor.map.distances[cell])?;
    passage(floor.map, first).filter(|mouth| mouth.is_derived(floor, kind))
}

/// The doorways of the highest rank first, and equals in a random order.
pub fn ranked<R: Ord, F: Fn(&Doorway) -> R>(
    doorways: Vec<Doorway>,
    rng: &mut Stream,
    rank: F,
) -> Ranked<R> {
    let order =
        doorways.iter().enumerate().map(|(index, it)| (rank(it), rng.bits(), index)).collect();
    Ranked { doorways, order }
}

/// Sorts no further than it is read.
pub struct Ranked<R> {
    doorways: Vec<Doorway>,
    order: BinaryHeap<(R, u64, usize)>,
}

impl<R: Ord> Iterator for Ranked<R> {
    type Item = Doorway;
    fn next(&mut self) -> Option<Doorway> {
        self.order.pop().map(|(_, _, index)| self.doorways[index])
    }
}
