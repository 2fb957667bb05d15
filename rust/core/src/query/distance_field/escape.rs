//! Where a fleeing monster is best off.
//!
//! Always stepping to the cell that is farthest from the player ends in the nearest corner. So each
//! cell gets a safety, which grows faster with the distance than the cost of walking there does. A
//! cell's prospect is the best safety that can be reached from it, less the cost of the way. A
//! monster that follows the prospects runs past the player if that leads to a much safer place.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::flood::flood;
use super::moves::Moves;
use crate::Cell;
use crate::base::grid::SparseGrid;
use crate::map::CellReader;

/// What a step of cost 1 takes from a prospect.
const STEP: i64 = 10;
/// What each of the first [`NEAR`] steps away from a goal adds to the safety. It is high, so that a
/// cornered monster breaks out even on a small map.
const NEAR_GAIN: i64 = 30;
const NEAR: i64 = 16;
/// What each further step adds. It is low, so that the far end of a large map does not draw a
/// monster toward a player who is still far away.
const FAR_GAIN: i64 = 11;

const NONE: i64 = -1;

#[derive(Debug)]
pub struct Escape {
    /// Measured through the blocked cells. A monster in a corridor blocks its own cell, and must
    /// still know that the cells behind it are safer.
    distances: SparseGrid<i32>,
    /// Only cells that a monster may enter have one. It never enters a goal.
    prospects: SparseGrid<i64>,
}

impl Escape {
    pub fn new(moves: &Moves<impl CellReader>, goals: &[Cell], limit: i32) -> Self {
        let distances = flood(&moves.map, goals, &FxHashSet::default(), limit, moves.diagonals);
        let mut prospects = SparseGrid::new(NONE);
        let mut safest = Vec::new();
        for (cell, distance) in distances.iter() {
            if distance > 0 && !moves.blocked.contains(&cell) {
                let place = prospects.place(cell);
                prospects[place] = safety(distance);
                safest.push((prospects[place], place));
            }
        }
        safest.sort_unstable_by_key(|it| it.0);
        // Dijkstra's search from all cells at once. The sorted list keeps the heap small.
        let mut raised = BinaryHeap::new();
        while let Some((prospect, place)) =
            if raised.peek() > safest.last() { raised.pop() } else { safest.pop() }
        {
            if prospects[place] != prospect {
                continue;
            }
            let cell = prospects.cell(place);
            let offered = prospect - STEP * i64::from(moves.map.cost(cell).unwrap_or(1));
            for offset in moves.offsets(cell) {
                let next = prospects
                    .beside(place, offset)
                    .unwrap_or_else(|| prospects.place(cell + offset));
                if (0..offered).contains(&prospects[next]) {
                    prospects[next] = offered;
                    raised.push((offered, next));
                }
            }
        }
        Self { distances, prospects }
    }

    /// The best cell to go to that is not `occupied`, if any is better than `cell`.
    pub fn step(
        &self,
        moves: &Moves<impl CellReader>,
        cell: Cell,
        occupied: &[Cell],
    ) -> Option<Cell> {
        let distance = Some(self.distances.get(cell)).filter(|&it| it >= 0)?;
        let options = || {
            let next = moves.offsets(cell).map(|offset| cell + offset);
            next.filter_map(|next| {
                let prospect = Some(self.prospects.get(next)).filter(|&it| it != NONE)?;
                Some((next, prospect, prospect - STEP * i64::from(moves.map.cost(next)?)))
            })
        };
        // A goal has no safety at all, so a monster leaves it at any cost.
        let own = if distance == 0 { i64::MIN } else { safety(distance) };
        let best = options().map(|it| it.2).max().filter(|&best| best > own)?;
        let free =
            options().filter(|(next, prospect, _)| *prospect > best && !occupied.contains(next));
        free.max_by_key(|&(next, _, value)| (value, self.distances.get(next))).map(|it| it.0)
    }
}

fn safety(distance: i32) -> i64 {
    let distance = i64::from(distance);
    NEAR_GAIN * distance.min(NEAR) + FAR_GAIN * (distance - NEAR).max(0)
}
