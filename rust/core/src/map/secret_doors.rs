//! What lies behind secret doors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::area::{AreaId, Areas};
use super::door::Door;
use super::dungeon::Map;
use crate::Cell;
use crate::base::grid::{BitGrid, Grid};

/// The areas that can be reached only through a secret door. The default has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct HiddenAreas(Vec<bool>);

impl HiddenAreas {
    pub fn has(&self, area: AreaId) -> bool {
        self.0.get(area.index()) == Some(&true)
    }

    pub fn has_cell(&self, areas: &Areas, cell: Cell) -> bool {
        !self.0.is_empty() && areas.at(cell).is_some_and(|area| self.has(area))
    }
}

impl Map {
    /// Those of [`Self::doors`] that are secret.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::{Cell, CellKind, Direction, Request, generate};
    ///
    /// let map = generate(&Request::new(DrawnLayout::new("########\n#<.>S..#\n########"), 1))?;
    /// let door = map.secret_doors().next().expect("S is a secret door");
    /// assert_eq!((map.cell(door.rect.top_left()), door.facing), (CellKind::Wall, Direction::Right));
    /// assert_eq!(map.distance(Cell::new(5, 1)), Some(4));
    /// assert!(map.find_path(map.start(), Cell::new(5, 1), &[]).is_empty());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn secret_doors(&self) -> impl Iterator<Item = &Door> + Clone {
        self.doors.iter().filter(|door| door.is_secret)
    }

    /// The cells of secret doors that no edit has opened.
    pub(crate) fn closed_secret_cells(&self) -> impl Iterator<Item = Cell> {
        self.secret_doors().flat_map(|door| door.rect.cells()).filter(|&cell| self.is_rock(cell))
    }

    /// The walkable cells, and those of secret doors.
    pub(crate) fn floor_with_secret_doors(&self) -> BitGrid {
        let mut floor = BitGrid::of(&self.cells, |kind| kind.is_walkable());
        self.secret_doors().for_each(|door| floor.fill(door.rect, true));
        floor
    }

    /// The areas that only secret doors lead to from the walkable cell `public`.
    pub(crate) fn areas_hidden_from(&self, public: Cell) -> HiddenAreas {
        if self.secret_doors().next().is_none() {
            return HiddenAreas::default();
        }
        let mut is_hidden = vec![true; self.areas.count()];
        let mut next = vec![self.areas.id_of_walkable(public)];
        while let Some(area) = next.pop() {
            if std::mem::take(&mut is_hidden[area.index()]) {
                next.extend(self.areas.neighbors(area));
            }
        }
        HiddenAreas(is_hidden)
    }

    /// Takes a flood on through the closed secret doors, and returns the cells that it adds. In `costs`,
    /// a closed cell has -1, and a cell that was not reached has more than `most`. A step costs 1, and
    /// a step into another area adds that area's `toll`.
    pub(super) fn flood_behind_secret_doors(
        &self,
        costs: &mut Grid<i32>,
        most: i32,
        toll: impl Fn(AreaId) -> i32,
    ) -> Vec<Cell> {
        let mut crossings = Vec::new();
        for door in self.secret_doors() {
            for cell in door.rect.cells().filter(|&cell| self.is_rock(cell)) {
                let [a, b] = [door.facing, door.facing.opposite()].map(|way| cell.step(way));
                crossings.extend([(a, b), (b, a)]);
            }
        }
        crossings.sort_unstable();
        let step = |costs: &Grid<i32>, (from, to): (Cell, Cell)| {
            let area = self.areas.at(to).filter(|_| costs[to] > most)?;
            let toll = if self.areas.at(from) == Some(area) { 0 } else { toll(area) };
            Some(Reverse(((costs[from] + from.steps_to(to) + toll).min(most), to)))
        };
        let reached = crossings.iter().filter(|(from, _)| (0..=most).contains(&costs[*from]));
        let mut queue: BinaryHeap<_> = reached.filter_map(|&it| step(costs, it)).collect();
        let mut added = Vec::new();
        while let Some(Reverse((cost, cell))) = queue.pop() {
            if costs[cell] <= most {
                continue;
            }
            costs[cell] = cost;
            added.push(cell);
            let first = crossings.partition_point(|it| it.0 < cell);
            let own = crossings[first..].iter().copied().take_while(|it| it.0 == cell);
            let ways = cell.neighbors().map(|next| (cell, next)).into_iter().chain(own);
            queue.extend(ways.filter_map(|way| step(costs, way)));
        }
        added
    }
}
