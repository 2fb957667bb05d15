//! The places for spawns that block a passage: doors, drawn spots, alcove entrances and narrows.

use std::collections::{BTreeMap, BinaryHeap};

use super::floor::Floor;
use super::narrows;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::map::{AreaId, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// Narrows often lie side by side, so a narrow must be this many cells away from any blocked
/// doorway.
const NARROWS_GAP: i32 = 3;

/// A row of cells across a passage.
#[derive(Clone, Copy, Debug)]
pub struct Doorway {
    pub rect: Rect,
    /// A direction through the doorway. Only that of a narrow may lead back to the start.
    pub way: Direction,
    is_narrow: bool,
}

impl Doorway {
    /// The direction through the doorway that leads away from the start. A map has very many narrows,
    /// so theirs is found only when it is needed.
    pub fn facing(&self, map: &Map) -> Direction {
        if self.is_narrow { away_from_start(map, self.rect, self.way) } else { self.way }
    }

    pub fn width(&self) -> i32 {
        self.rect.width.max(self.rect.height)
    }

    /// A cell on the side that is farther from the start.
    pub fn beyond(&self, map: &Map) -> Cell {
        self.rect.top_left().step(self.facing(map))
    }

    /// The steps from the start to its nearest cell.
    pub fn distance(&self, floor: &Floor) -> i32 {
        self.rect.cells().map(|cell| floor.map.distances.at(cell)).min().unwrap_or(0)
    }

    /// Whether no cell of `barred` lies within `gap` cells. A narrow uses [`NARROWS_GAP`] instead.
    pub fn keeps_clear_of(&self, barred: &BitGrid, gap: i32) -> bool {
        !barred.any_in(self.rect.grown(if self.is_narrow { NARROWS_GAP } else { gap }))
    }

    pub fn is_vacant(&self, floor: &Floor, kind: SpawnKind) -> bool {
        self.keeps_clear_of(&floor.barred, 0)
            && !floor.beside_props.any_in(self.rect)
            && self.rect.cells().all(|cell| floor.is_vacant(kind, cell))
    }

    /// Whether the areas of the doorway and of both its sides allow derived spots of `kind`.
    fn is_derived(&self, floor: &Floor, kind: SpawnKind) -> bool {
        // Most maps have no spot, and reading three distant cells is slow.
        if floor.spots.of(kind).len() == 0 {
            return true;
        }
        let cell = self.rect.top_left();
        let cells = [cell, cell.step(self.way), cell.step(self.way.opposite())];
        cells
            .iter()
            .all(|&cell| floor.spots.are_derived(kind, floor.map.areas.id_of_walkable(cell)))
    }
}

/// The doorways with a drawn spot of `kind`, and the doors where derived spots are allowed.
pub fn doors(floor: &Floor, kind: SpawnKind) -> Vec<Doorway> {
    let doors = floor.map.doors().iter().filter(|door| !door.is_secret);
    let doors = doors.map(|door| Doorway { rect: door.rect, way: door.facing, is_narrow: false });
    let mut doorways = drawn(floor, kind, doors.clone());
    doorways.extend(doors.filter(|door| door.is_derived(floor, kind)));
    doorways
}

/// The doorway of each drawn spot: the spot's door, or else the passage around the spot, or else
/// the spot's cell.
fn drawn(floor: &Floor, kind: SpawnKind, doors: impl Iterator<Item = Doorway>) -> Vec<Doorway> {
    if floor.spots.of(kind).len() == 0 {
        return Vec::new();
    }
    let map = &*floor.map;
    let door_at: BTreeMap<_, _> =
        doors.flat_map(|door| door.rect.cells().map(move |cell| (cell, door))).collect();
    let doorway = |cell| {
        let alone = Doorway { rect: Rect::of(cell), way: Direction::Down, is_narrow: false };
        door_at.get(&cell).copied().or_else(|| passage(map, cell)).unwrap_or(alone)
    };
    floor.spots.of(kind).map(doorway).collect()
}

/// The doorway through `cell` that is no part of a door.
fn passage(map: &Map, cell: Cell) -> Option<Doorway> {
    let (rect, way) = narrows::through(map, cell)?;
    let has_door = map.cells.any_in(rect, |kind| kind == CellKind::Door);
    (!has_door).then(|| Doorway { rect, way: away_from_start(map, rect, way), is_narrow: false })
}

/// `way` or its opposite, whichever leads through `rect` to the side that is farther from the start.
fn away_from_start(map: &Map, rect: Rect, way: Direction) -> Direction {
    let side = |way| map.distances.at(rect.top_left().step(way));
    if side(way) < side(way.opposite()) { way.opposite() } else { way }
}

/// The narrows that no drawn spot of `kind` rules out.
pub fn narrows(floor: &Floor, kind: SpawnKind) -> Vec<Doorway> {
    narrows_where(floor, kind, |_| true)
}

/// As [`narrows`], for those whose cells pass `test`.
pub fn narrows_where(floor: &Floor, kind: SpawnKind, test: impl Fn(Rect) -> bool) -> Vec<Doorway> {
    let all = narrows::all(floor.map).into_iter().filter(|run| test(run.0));
    let all = all.map(|(rect, way)| Doorway { rect, way, is_narrow: true });
    all.filter(|narrow| narrow.is_derived(floor, kind)).collect()
}

/// The doorway where the path from the start enters `area`. `None` at a door, or where a drawn spot
/// of `kind` rules the doorway out.
pub fn mouth(floor: &Floor, kind: SpawnKind, area: AreaId) -> Option<Doorway> {
    let first = floor.map.areas.cells(area).min_by_key(|&cell| floor.map.distances.at(cell))?;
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

/// Doorways in order of rank, sorted lazily because most are never read.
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
