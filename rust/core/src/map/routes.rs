//! Distances and ways across a map.

use super::dungeon::Map;
use crate::base::grid::{Grid, Run};
use crate::{Cell, Direction, Span};

/// A walkable cell that the flood has not reached.
const UNREACHED: i32 = i32::MAX;

impl Map {
    /// The steps from the start to `cell`, if it is walkable.
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        self.distances.get(cell).filter(|&steps| steps >= 0)
    }

    /// A shortest way from the start to the exit, both included.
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
        self.path_to(self.exit())
    }

    /// A shortest way from the start to `goal`, both included.
    pub(crate) fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let back = |&cell: &Cell| {
            let steps = self.distances[cell];
            cell.neighbors()
                .into_iter()
                .find(|&next| steps > 0 && self.distances[next] == steps - 1)
        };
        let mut path: Vec<_> = std::iter::successors(Some(goal), back).collect();
        path.reverse();
        path
    }

    /// Fills in the distances and the doors' facings, and returns the steps to each area's farthest
    /// cell.
    pub(crate) fn measure_from(&mut self, start: Cell) -> Vec<i32> {
        let mut distances = self.cells.map(|kind| if kind.is_walkable() { UNREACHED } else { -1 });
        distances[start] = 0;
        distances.flood(vec![distances.index_of(start) as u32], UNREACHED, |steps| steps + 1);
        let spans: Vec<_> =
            self.areas.iter().map(|(id, _)| span_of(self.areas.runs(id), &distances)).collect();
        self.areas.list.iter_mut().zip(&spans).for_each(|(area, span)| area.distance = span.min);
        for door in &mut self.doors {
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
