//! Finds the place for a secret door that hides one room.
//!
//! The search follows the room's only way out until that meets a straight wall.
//!
//! ```text
//! #########.#
//! #...#####.#
//! #...+,,,S.#     S: a door here leaves no stub, on either side of the wall
//! #...#####.#
//! #########.#
//! ```

use rustc_hash::FxHashSet;

use crate::generate::carving::{Marks, SpotScope};
use crate::map::{AreaId, AreaKind, Connector, MAX_DOOR_WIDTH, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// The most cells that are hidden with a room.
const MOST_PASSAGE_CELLS: usize = 4096;
/// How many places in straight walls are tried.
const MOST_TRIED: usize = 4;
/// The widest secret door across a room's own floor, as in a cave.
const WIDEST_IN_ROOM: i32 = 3;
/// A corridor that runs this far along a wall passes it, however wide the corridor is.
const LONG_WALL: i32 = 8;

/// The cells that no role may hide: the layout's keys, locks and own secret doors, and the
/// border of a chunk.
pub fn public_cells(marks: &Marks, map: &Map) -> FxHashSet<Cell> {
    let locks = marks.locks.iter().flat_map(|lock| &lock.doorways).map(|it| it.rect);
    let doors = marks.secret_doors.iter().map(|it| it.rect.grown(1));
    let is_drawn_key = |kind| kind == SpawnKind::Key && marks.scope == SpotScope::Map;
    let spots = marks.spots.iter().filter(|it| is_drawn_key(it.kind)).map(|it| it.cell);
    let keys = marks.locks.iter().filter_map(|lock| lock.key_room).chain(spots);
    let border = map.chunk().into_iter().flat_map(|chunk| chunk.border(2));
    locks.chain(doors).flat_map(Rect::cells).chain(keys).chain(border).collect()
}

pub struct Search<'a> {
    /// Measured from the start.
    pub map: &'a Map,
    pub room: AreaId,
    pub is_natural: bool,
    pub is_public: &'a dyn Fn(Cell) -> bool,
}

impl Search<'_> {
    /// The secret door nearest to the room that hides no other room. It faces the room.
    pub fn run(&self) -> Option<Connector> {
        let (map, mut tried) = (self.map, Vec::new());
        let is_in_room = |cell: Cell| map.areas.at(cell) == Some(self.room);
        let leads_out = |cell: &Cell| {
            cell.neighbors().into_iter().any(|it| map.is_walkable(it) && !is_in_room(it))
        };
        let mut cells: Vec<Cell> = map.areas.cells(self.room).filter(leads_out).collect();
        let mut seen = FxHashSet::default();
        for index in 0..MOST_PASSAGE_CELLS {
            let cell = *cells.get(index).filter(|_| tried.len() < MOST_TRIED)?;
            for door in Direction::ALL.into_iter().filter_map(|way| self.doorway(cell, way)) {
                if !tried.contains(&door) && self.is_flush(door) {
                    if self.hides_room(door) {
                        return Some(door);
                    }
                    tried.push(door);
                }
            }
            if !self.is_in_other_room(cell) {
                let next = cell.neighbors().into_iter().filter(|&it| map.is_walkable(it));
                cells.extend(next.filter(|&it| !is_in_room(it) && seen.insert(it)));
            }
        }
        None
    }

    fn is_in_other_room(&self, cell: Cell) -> bool {
        let areas = &self.map.areas;
        areas.at(cell).is_some_and(|it| it != self.room && areas[it].kind == AreaKind::Room)
    }

    /// The row from rock to rock through `cell`, if a player comes to it along `facing`, and closing
    /// it would cut no room and no authored piece in two.
    fn doorway(&self, cell: Cell, facing: Direction) -> Option<Connector> {
        let map = self.map;
        let widest =
            if map.cells[cell] == CellKind::Room { WIDEST_IN_ROOM } else { MAX_DOOR_WIDTH };
        let end = |side: Direction| {
            let mut cells = (0..widest).map(|steps| cell + side.offset() * steps);
            cells.find(|it| !map.is_walkable(it.step(side))).filter(|it| map.is_rock(it.step(side)))
        };
        let rect = Rect::spanning(end(facing.turned(1))?, end(facing.turned(3))?);
        let suits = |cell: Cell| {
            let [front, back] = [facing.opposite(), facing].map(|way| map.areas.at(cell.step(way)));
            let own = map.areas.id_of_walkable(cell);
            let keeps_room = match map.areas[own].kind {
                AreaKind::Room if own == self.room => back == Some(own),
                AreaKind::Room => front == Some(own),
                _ => true,
            };
            let is_in_piece = map.piece_of(own).is_some_and(|piece| piece.is_authored);
            front.is_some_and(|it| it != self.room)
                && back.is_some()
                && keeps_room
                && (!is_in_piece || self.is_connector_of(own, rect))
                && !(self.is_public)(cell)
        };
        let door = Connector { rect, facing };
        let leads_on = map.distance(cell.step(facing.opposite())) < map.distance(cell.step(facing));
        (door.width() <= widest && leads_on && rect.cells().all(suits)).then_some(door)
    }

    fn is_connector_of(&self, area: AreaId, rect: Rect) -> bool {
        let piece = self.map.piece_of(area).filter(|piece| piece.is_authored);
        piece.is_some_and(|piece| piece.connectors.iter().any(|it| it.connector.rect == rect))
    }

    /// Whether the closed door would be part of the wall of a room, or of a corridor that goes by.
    fn is_flush(&self, Connector { rect, facing }: Connector) -> bool {
        let (map, front) = (self.map, rect.moved(facing.opposite().offset()));
        let floor_from = |cell: Cell, way: Direction| {
            (0..LONG_WALL).take_while(|&steps| map.is_walkable(cell + way.offset() * steps)).count()
        };
        // On each side of the door: how far the floor runs along the wall, and away from it.
        let sides = [facing.turned(1), facing.turned(3)].map(|side| {
            let cell = front.edge(side).top_left().step(side);
            (floor_from(cell, side), floor_from(cell, facing.opposite()))
        });
        if !front.cells().all(|cell| self.is_in_other_room(cell)) {
            return sides.iter().all(|&(along, away)| along >= away.max(1));
        }
        let is_in_corner = !self.is_natural && sides.iter().any(|it| it.0 > 1 && it.1 > 2);
        sides.iter().all(|&(along, _)| along > 0)
            || is_in_corner
            || self.is_connector_of(map.areas.id_of_walkable(front.top_left()), rect)
    }

    /// Whether only `door` leads to the room, even for a look past a corner or across water.
    fn hides_room(&self, door: Connector) -> bool {
        let (map, area) = (self.map, &self.map.areas[self.room]);
        let [front, back] =
            [door.facing.opposite(), door.facing].map(|way| door.rect.top_left().step(way));
        let mut seen: FxHashSet<Cell> = door.rect.cells().chain([back]).collect();
        let (mut next, mut has_room) = (vec![back], false);
        while let Some(cell) = next.pop() {
            let is_too_large = seen.len() > area.cell_count as usize + MOST_PASSAGE_CELLS;
            let is_public = cell == front || self.is_in_other_room(cell) || (self.is_public)(cell);
            if is_too_large || is_public {
                return false;
            }
            has_room |= map.areas.at(cell) == Some(self.room);
            let around = Cell::AROUND.map(|offset| cell + offset);
            next.extend(around.into_iter().filter(|&it| !map.is_rock(it) && seen.insert(it)));
        }
        has_room
    }
}
