//! Scores: the cheapest route from the start, counting steps and danger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::area::{AreaId, Areas};
use super::dungeon::Map;
use super::stack::Crossings;
use crate::Cell;
use crate::base::grid::Grid;

/// The highest score. The limit keeps the sum of two scores from overflowing.
pub const MAX_SCORE: i32 = 1_000_000_000;

/// A cell that the flood has not reached holds this plus its area's id, which is above any score.
/// One read then tells both whether a neighbour is new and whether it lies in another area.
const UNREACHED: i32 = 1 << 30;

impl Map {
    /// The cost of the cheapest route from the start to `cell`, if `cell` is walkable. Each step
    /// costs 1, and a step into another area adds that area's `danger_cost`.
    pub fn score(&self, cell: Cell) -> Option<i32> {
        self.scores().get(cell).filter(|&score| score >= 0)
    }

    /// Every cell's score, and -1 where it is closed.
    pub fn scores(&self) -> &Grid<i32> {
        self.scores.as_ref().unwrap_or(&self.distances)
    }

    /// Fills in the scores. Needs only the start, the distances and each area's `danger_cost` (from
    /// 0 to [`MAX_SCORE`]), which a loaded map has too.
    pub(crate) fn measure_scores(&mut self) {
        if self.areas.list.iter().all(|area| area.danger_cost == 0) {
            self.scores = None;
            self.areas.list.iter_mut().for_each(|area| area.score = area.distance);
            return;
        }
        let (mut scores, mut lowest) = Flood::new(self).run();
        let toll = |area| self.areas[area].danger_cost;
        for cell in self.flood_behind_secret_doors(&mut scores, MAX_SCORE, toll) {
            let lowest = &mut lowest[self.areas.id_of_walkable(cell).index()];
            *lowest = scores[cell].min(*lowest);
        }
        self.areas.list.iter_mut().zip(lowest).for_each(|(area, score)| area.score = score);
        self.scores = Some(scores);
    }
}

/// A breadth-first flood in which only the few steps between areas wait in a heap.
struct Flood<'a> {
    areas: &'a Areas,
    scores: Grid<i32>,
    /// The score and index of each cell that was stepped on from another area.
    entrances: BinaryHeap<Reverse<(i32, u32)>>,
    stairs: Option<Crossings>,
}

impl<'a> Flood<'a> {
    fn new(map: &'a Map) -> Self {
        Self {
            areas: &map.areas,
            scores: map.areas.ids.map(|id| if id == 0 { -1 } else { UNREACHED + id as i32 - 1 }),
            entrances: [Reverse((0, map.distances.index_of(map.start()) as u32))].into(),
            stairs: map.stack().map(|stack| Crossings::new(stack, |cell| map.cells.index_of(cell))),
        }
    }

    /// The score of each cell, and the lowest of each area.
    fn run(mut self) -> (Grid<i32>, Vec<i32>) {
        let mut lowest = vec![UNREACHED; self.areas.count()];
        let (mut front, mut reached, mut score) = (Vec::new(), Vec::new(), 0);
        loop {
            while let Some(&Reverse((due, index))) = self.entrances.peek()
                && (due <= score || front.is_empty())
            {
                self.entrances.pop();
                let unreached = self.scores[index as usize];
                if unreached >= UNREACHED {
                    score = due;
                    self.scores[index as usize] = due;
                    let area = (unreached - UNREACHED) as usize;
                    front.push((index, unreached));
                    lowest[area] = lowest[area].min(due);
                }
            }
            if front.is_empty() {
                return (self.scores, lowest);
            }
            score = (score + 1).min(MAX_SCORE);
            if let Some(stairs) = &mut self.stairs {
                for [_, to] in stairs.take(|index| self.scores[index] < UNREACHED) {
                    let cost = self.areas[AreaId(self.areas.ids[to] - 1)].danger_cost;
                    self.entrances.push(Reverse(((score + cost).min(MAX_SCORE), to as u32)));
                }
            }
            self.spread(&front, &mut reached, score);
            std::mem::swap(&mut front, &mut reached);
        }
    }

    /// Gives `score` to the new neighbours of `front`, and lists them in `reached`. Each index comes with
    /// the value of its area's unreached cells, which saves a read from a second grid.
    fn spread(&mut self, front: &[(u32, i32)], reached: &mut Vec<(u32, i32)>, score: i32) {
        let width = self.scores.size().width as usize;
        let scores = self.scores.values_mut();
        reached.resize(4 * front.len(), (0, 0));
        let mut count = 0;
        for &(index, alike) in front {
            let index = index as usize;
            let nexts = [index + 1, index + width, index - 1, index - width];
            let olds = nexts.map(|next| scores[next]);
            let (slots, mut used) = (&mut reached[count..count + 4], 0);
            for (next, old) in nexts.into_iter().zip(olds) {
                // No branch: the processor cannot predict whether a neighbour is new.
                scores[next] = select_unpredictable(old == alike, score, old);
                slots[used] = (next as u32, alike);
                used += usize::from(old == alike);
            }
            let others = olds.map(|old| select_unpredictable(old == alike, 0, old));
            if others.into_iter().fold(0, i32::max) >= UNREACHED {
                for (next, other) in nexts.into_iter().zip(others).filter(|it| it.1 >= UNREACHED) {
                    let cost = self.areas[AreaId((other - UNREACHED) as u32)].danger_cost;
                    self.entrances.push(Reverse(((score + cost).min(MAX_SCORE), next as u32)));
                }
            }
            count += used;
        }
        reached.truncate(count);
    }
}
