//! The ways into a room, and the doorway that closes each.

use std::collections::BTreeSet;

use super::narrows;
use crate::map::{AreaId, Connector, MAX_DOOR_WIDTH};
use crate::{Cell, CellKind, Direction, Map, Rect};

/// How many steps outside a room its doorway may lie. A chamber's edge is ragged, so the nearest
/// straight doorway is often a little further out.
const MAX_STEPS_OUT: usize = 3;
/// The most cells between a doorway and its room.
const MAX_ENCLOSED_CELLS: usize = 24;

/// One unbroken stretch along which a room touches other floor.
pub struct Entrance {
    /// The room's cells along the stretch.
    pub inside: Vec<Cell>,
    /// The other floor's cells along the stretch.
    pub outside: Vec<Cell>,
}

pub fn of(map: &Map, room: AreaId) -> Vec<Entrance> {
    let is_inside = |cell: &Cell| map.areas.at(*cell) == Some(room);
    let around = map.areas.cells(room).flat_map(Cell::neighbors);
    let mut left: BTreeSet<Cell> =
        around.filter(|cell| map.cells[*cell].is_walkable() && !is_inside(cell)).collect();
    let mut entrances = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut outside, mut done) = (vec![first], 0);
        while let Some(&cell) = outside.get(done) {
            outside.extend(Cell::AROUND.iter().filter_map(|&offset| left.take(&(cell + offset))));
            done += 1;
        }
        let inside: BTreeSet<Cell> =
            outside.iter().flat_map(|cell| cell.neighbors()).filter(is_inside).collect();
        entrances.push(Entrance { inside: inside.into_iter().collect(), outside });
    }
    entrances
}

impl Entrance {
    /// The doorway that closes this entrance of `room`, facing the room: a door, or else the
    /// narrowest place nearby. No cell of `ends` and no landing lies in the doorway, or between it and
    /// the room.
    pub fn doorway(&self, map: &Map, room: AreaId, ends: [Cell; 2]) -> Option<Connector> {
        let mut cells: BTreeSet<Cell> = self.outside.iter().copied().collect();
        for _ in 1..MAX_STEPS_OUT {
            let next: Vec<Cell> = cells.iter().flat_map(|cell| cell.neighbors()).collect();
            cells
                .extend(next.into_iter().filter(|&it| map.areas.at(it).is_some_and(|a| a != room)));
        }
        let rated = cells.iter().chain(&self.inside).filter_map(|&cell| {
            let (rect, way) = narrows::through(map, cell)?;
            let is_door = map.cells[cell] == CellKind::Door;
            let is_alike = rect.cells().all(|it| (map.cells[it] == CellKind::Door) == is_door);
            let widest =
                if map.cells[cell] == CellKind::Room { narrows::MAX_WIDTH } else { MAX_DOOR_WIDTH };
            let width = rect.width.max(rect.height);
            (is_alike && width <= widest).then_some(())?;
            let (doorway, enclosed) = self.closed_by(map, room, rect, way)?;
            let is_end = |cell: Cell| ends.contains(&cell) || map.is_landing(cell);
            let is_clear = !rect.cells().chain(enclosed.iter().copied()).any(is_end);
            let cost =
                3 * width as usize + enclosed.len() + usize::from(self.inside.contains(&cell));
            is_clear.then_some(((!is_door, cost), doorway))
        });
        rated.min_by_key(|rated| rated.0).map(|(_, doorway)| doorway)
    }

    /// The doorway at `rect` and the cells between it and the room, if it closes this entrance.
    fn closed_by(
        &self,
        map: &Map,
        room: AreaId,
        rect: Rect,
        way: Direction,
    ) -> Option<(Connector, Vec<Cell>)> {
        let mut enclosed = Vec::new();
        let mut next: Vec<Cell> = self.inside.clone();
        next.retain(|&cell| !rect.contains(cell));
        while let Some(cell) = next.pop() {
            for near in cell.neighbors() {
                let is_outside = map.areas.at(near).is_some_and(|area| area != room);
                if is_outside && !rect.contains(near) && !enclosed.contains(&near) {
                    enclosed.push(near);
                    next.push(near);
                }
            }
            if enclosed.len() > MAX_ENCLOSED_CELLS {
                return None;
            }
        }
        let is_behind = |cell: Cell| map.areas.at(cell) == Some(room) || enclosed.contains(&cell);
        let facing = [way, way.opposite()].into_iter().find(|&facing| {
            let leads_in = |cell: Cell| {
                is_behind(cell.step(facing)) && !is_behind(cell.step(facing.opposite()))
            };
            rect.cells().all(leads_in)
        })?;
        Some((Connector { rect, facing }, enclosed))
    }
}
