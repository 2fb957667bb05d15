//! Scores: the cheapest route from the start, counting steps and danger.

use super::dungeon::Map;
use super::route_flood::RouteFlood;
use crate::Cell;
use crate::base::grid::Grid;

impl Map {
    /// The cost of the cheapest route from the start to `cell`, if `cell` is walkable. Each step
    /// costs 1, and a step into another area adds that area's `danger_cost`.
    pub fn score(&self, cell: Cell) -> Option<i32> {
        Some(self.scores.at(cell)).filter(|&score| score >= 0)
    }

    /// Every cell's score, and -1 where it is closed. Each call makes a new grid.
    pub fn scores(&self) -> Grid<i32> {
        self.scores.to_grid(self.size())
    }

    /// Fills in the scores. Needs only the start, the distances and each area's `danger_cost` (from
    /// 0 to [`MAX_SCORE`](super::MAX_SCORE)), which a loaded map has too.
    pub(crate) fn measure_scores(&mut self) {
        if self.areas.list.iter().all(|area| area.danger_cost == 0) {
            self.scores = self.distances.clone();
            self.areas.list.iter_mut().for_each(|area| area.score = area.distance);
            return;
        }
        let tolls: Vec<_> = self.areas.list.iter().map(|area| area.danger_cost).collect();
        self.scores = RouteFlood::new(self, self.start(), &tolls).finish();
        let lowest = self.scores.lowest_in_areas();
        self.areas.list.iter_mut().zip(lowest).for_each(|(area, score)| area.score = score);
    }
}
