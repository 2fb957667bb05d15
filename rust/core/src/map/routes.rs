//! Distances and ways across a map.

use super::{AreaId, Map};
use crate::Cell;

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

    /// Fills in everything that depends on where the start is.
    pub(crate) fn measure_from(&mut self, start: Cell) {
        let mut distances = self.cells.map(|kind| if kind.is_walkable() { UNREACHED } else { -1 });
        let walkable: u32 = self.areas.list.iter().map(|area| area.cell_count).sum();
        let mut queue = vec![0; walkable as usize + 1];
        queue[0] = distances.index_of(start) as u32;
        distances[start] = 0;
        let (mut head, mut length) = (0, 1);
        while head < length {
            let index = queue[head] as usize;
            let steps = distances[index] + 1;
            head += 1;
            for next in distances.neighbor_indexes(index) {
                // No branch: whether a neighbour is new is as good as random.
                queue[length] = next as u32;
                length += usize::from(distances[next] == UNREACHED);
                distances[next] = distances[next].min(steps);
            }
        }

        for index in 0..self.areas.count() {
            let runs = self.areas.runs(AreaId(index as u32)).iter();
            let steps =
                runs.flat_map(|run| &distances.row(run.y.into())[run.start.into()..run.end.into()]);
            self.areas.list[index].distance = steps.copied().min().unwrap_or(0);
        }
        for door in &mut self.doors {
            let side = |way| distances[door.rect.top_left().step(way)];
            if side(door.facing) < side(door.facing.opposite()) {
                door.facing = door.facing.opposite();
                door.areas.reverse();
            }
        }
        self.distances = distances;
    }

    /// Flags the areas between the start and the exit, once both are placed.
    pub(crate) fn mark_main_path(&mut self) {
        for cell in self.main_path() {
            let id = self.areas.id_of_walkable(cell);
            self.areas.list[id.index()].on_main_path = true;
        }
    }
}
