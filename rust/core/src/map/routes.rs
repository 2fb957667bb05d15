//! Distances and ways across a map.

use super::Map;
use crate::{Cell, Span};

/// A walkable cell that the flood has not reached.
const UNREACHED: i32 = i32::MAX;

impl Map {
    /// The steps from the start to `cell`, if it is walkable.
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        self.distances.get(cell).filter(|&steps| steps >= 0)
    }

    /// A shortest way from the start to the exit, both included.
    pub fn main_path(&self) -> Vec<Cell> {
        let back = |&cell: &Cell| {
            let steps = self.distances[cell];
            cell.neighbors()
                .into_iter()
                .find(|&next| steps > 0 && self.distances[next] == steps - 1)
        };
        let mut path: Vec<_> = std::iter::successors(Some(self.exit()), back).collect();
        path.reverse();
        path
    }

    /// Fills in everything that depends on where the start is, and returns the steps to each area's
    /// farthest cell.
    pub(crate) fn measure_from(&mut self, start: Cell) -> Vec<i32> {
        let mut distances = self.cells.map(|kind| if kind.is_walkable() { UNREACHED } else { -1 });
        distances[start] = 0;
        let mut spans = vec![Span::new(UNREACHED, 0); self.areas.count()];
        let (ids, by_area) = (self.areas.ids.values(), spans.as_mut_slice());
        distances.flood(vec![distances.index_of(start) as u32], UNREACHED, move |index, steps| {
            let span = &mut by_area[ids[index] as usize - 1];
            if span.min == UNREACHED {
                span.min = steps;
            }
            span.max = steps;
            steps + 1
        });
        self.areas.list.iter_mut().zip(&spans).for_each(|(area, span)| area.distance = span.min);
        for door in &mut self.doors {
            let side = |way| distances[door.rect.top_left().step(way)];
            if side(door.facing) < side(door.facing.opposite()) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
        self.distances = distances;
        spans.into_iter().map(|span| span.max).collect()
    }

    /// Flags the areas between the start and the exit, once both are placed.
    pub(crate) fn mark_main_path(&mut self) {
        for cell in self.main_path() {
            let id = self.areas.id_of_walkable(cell);
            self.areas.list[id.index()].on_main_path = true;
        }
    }
}
