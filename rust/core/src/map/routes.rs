//! Distances and ways across a map.

use super::area::{AreaId, AreaKind};
use super::dungeon::Map;
use super::stack::Crossings;
use crate::base::grid::{BitGrid, Grid, Run};
use crate::{Cell, Direction, Span};

/// A walkable cell that the flood has not reached.
const UNREACHED: i32 = i32::MAX;

impl Map {
    /// The steps from the start to `cell`, if it is walkable. They lead through a secret door only if
    /// there is no other way.
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        self.distances.get(cell).filter(|&steps| steps >= 0)
    }

    /// A shortest way from the start to the exit, both included. It crosses no closed secret door, and
    /// is empty if an edit has cut it.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
    /// let map = generate(&Request::new(layout, 1))?;
    /// assert_eq!(map.main_path(), [1, 2, 3, 4, 5].map(|x| Cell::new(x, 1)));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn main_path(&self) -> Vec<Cell> {
        let path = self.distance(self.exit()).map(|_| self.path_to(self.exit()));
        path.filter(|path| path[0] == self.start() || self.storey.is_some()).unwrap_or_default()
    }

    /// A shortest way from the start to `goal`, both included. The way to a hidden cell begins behind
    /// its secret door.
    pub(crate) fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let mut path: Vec<_> =
            std::iter::successors(Some(goal), |&it| self.step_back(it)).collect();
        path.reverse();
        path
    }

    /// The next cell of a shortest way from `cell` to the start, which may be across a stair.
    pub(crate) fn step_back(&self, cell: Cell) -> Option<Cell> {
        let steps = self.distances[cell];
        let is_nearer = |next: &Cell| steps > 0 && self.distances[*next] == steps - 1;
        let beside = cell.neighbors().into_iter().find(is_nearer);
        beside.or_else(|| self.other_landing(cell).filter(is_nearer))
    }

    /// Fills in the distances and the doors' facings, and returns the steps to each area's farthest
    /// cell.
    pub(crate) fn measure_from(&mut self, start: Cell) -> Vec<i32> {
        let mut distances = self.cells.map(|kind| if kind.is_walkable() { UNREACHED } else { -1 });
        distances[start] = 0;
        let (source, onward) = (distances.index_of(start) as u32, |steps| steps + 1);
        match self.stack().map(|stack| Crossings::new(stack, |cell| self.cells.index_of(cell))) {
            None => distances.flood(vec![source], UNREACHED, onward),
            Some(mut stairs) => distances.flood_with_jumps(source, UNREACHED, onward, |steps| {
                stairs.take(|index| steps[index] != UNREACHED)
            }),
        }
        if self.secret_doors().next().is_some() {
            self.measure_secrets(&mut distances);
        }
        let spans: Vec<_> =
            self.areas.iter().map(|(id, _)| span_of(self.areas.runs(id), &distances)).collect();
        self.areas.list.iter_mut().zip(&spans).for_each(|(area, span)| area.distance = span.min);
        for door in self.doors.iter_mut().filter(|door| !door.is_secret) {
            let side = |way| distances[door.rect.top_left().step(way)];
            // Between sides that are equally far, a door faces right or down, whatever it faced before.
            let rank = |way| (side(way), matches!(way, Direction::Right | Direction::Down));
            if rank(door.facing) < rank(door.facing.opposite()) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
        self.distances = distances;
        spans.into_iter().map(|span| span.max).collect()
    }

    /// Takes `distances` on through the secret doors, and turns each to face its passage: the side that
    /// is hidden, else the side that is no room, else the side that is farther from the start.
    fn measure_secrets(&mut self, distances: &mut Grid<i32>) {
        let mut is_hidden = BitGrid::new(self.size());
        let added = self.flood_behind_secret_doors(distances, UNREACHED / 2, |_| 0);
        added.into_iter().for_each(|cell| is_hidden.set(cell, true));
        for door in self.doors.iter_mut().filter(|door| door.is_secret) {
            let rank = |way: Direction, area: AreaId| {
                let (cell, is_room) =
                    (door.rect.top_left().step(way), self.areas[area].kind == AreaKind::Room);
                let is_forward = matches!(way, Direction::Right | Direction::Down);
                (is_hidden.get(cell), !is_room, distances[cell], is_forward)
            };
            if rank(door.facing, door.areas[1]) < rank(door.facing.opposite(), door.areas[0]) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
    }

    /// Flags the areas between the start and the exit, once both are placed.
    pub(crate) fn mark_main_path(&mut self) {
        for cell in self.main_path() {
            let id = self.areas.id_of_walkable(cell);
            self.areas.list[id.index()].on_main_path = true;
        }
    }
}

/// The least and the greatest distance on `runs`.
fn span_of(runs: &[Run], distances: &Grid<i32>) -> Span {
    /// Reading whole blocks avoids the branches of a loop of variable length.
    const BLOCK: usize = 4;
    let mut span = Span::new(UNREACHED, 0);
    for run in runs {
        let row = &distances.row(run.y.into())[run.columns()];
        for first in (0..row.len()).step_by(BLOCK) {
            for index in first..first + BLOCK {
                let steps = row[index.min(row.len() - 1)];
                span = Span::new(span.min.min(steps), span.max.max(steps));
            }
        }
    }
    span
}
