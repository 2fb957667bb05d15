//! Scores: the cheapest route from the start, counting steps and danger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{AreaId, Areas, Map};
use crate::Cell;
use crate::grid::Grid;

/// Scores stop growing here, so that adding two never overflows.
pub const MAX_SCORE: i32 = 1_000_000_000;

/// A walkable cell that the flood has not reached.
const UNREACHED: i32 = i32::MAX;

impl Map {
    /// The cost of the cheapest route from the start to `cell`, if it is walkable: 1 for each
    /// step, plus an area's `danger_cost` for each step into it from another.
    pub fn score(&self, cell: Cell) -> Option<i32> {
        self.scores().get(cell).filter(|&score| score >= 0)
    }

    /// Every cell's score, and -1 where it is closed.
    pub fn scores(&self) -> &Grid<i32> {
        self.scores.as_ref().unwrap_or(&self.distances)
    }

    /// Fills in the scores. It needs only the start, the distances and each area's
    /// `danger_cost`, from 0 to [`MAX_SCORE`], so it serves a loaded map too.
    pub(crate) fn measure_scores(&mut self) {
        if self.areas.list.iter().all(|area| area.danger_cost == 0) {
            self.scores = None;
            self.areas.list.iter_mut().for_each(|area| area.score = area.distance);
            return;
        }
        let (scores, lowest) = Flood::new(self).run();
        self.areas.list.iter_mut().zip(lowest).for_each(|(area, score)| area.score = score);
        self.scores = Some(scores);
    }
}

/// A breadth-first flood in which only the few steps between areas wait in a heap.
struct Flood<'a> {
    areas: &'a Areas,
    scores: Grid<i32>,
    queue: Vec<u32>,
    length: usize,
    /// The score and index of each cell that was stepped on from another area.
    entrances: BinaryHeap<Reverse<(i32, u32)>>,
}

impl<'a> Flood<'a> {
    fn new(map: &'a Map) -> Self {
        let walkable: u32 = map.areas.list.iter().map(|area| area.cell_count).sum();
        Self {
            areas: &map.areas,
            scores: map.distances.map(|steps| if steps < 0 { -1 } else { UNREACHED }),
            queue: vec![0; walkable as usize + 1],
            length: 0,
            entrances: [Reverse((0, map.distances.index_of(map.start()) as u32))].into(),
        }
    }

    /// The score of each cell, and the lowest of each area.
    fn run(mut self) -> (Grid<i32>, Vec<i32>) {
        let mut lowest = vec![UNREACHED; self.areas.count()];
        let (mut head, mut score) = (0, 0);
        loop {
            while let Some(&Reverse((due, index))) = self.entrances.peek()
                && (due <= score || head == self.length)
            {
                self.entrances.pop();
                if self.scores[index as usize] == UNREACHED {
                    score = due;
                    self.scores[index as usize] = due;
                    self.queue[self.length] = index;
                    self.length += 1;
                    let area = self.areas.ids[index as usize] as usize - 1;
                    lowest[area] = lowest[area].min(due);
                }
            }
            if head == self.length {
                return (self.scores, lowest);
            }
            score = (score + 1).min(MAX_SCORE);
            let end = self.length;
            self.spread(head..end, score);
            head = end;
        }
    }

    /// Gives `score` to the new neighbours of that part of the queue.
    fn spread(&mut self, front: std::ops::Range<usize>, score: i32) {
        let width = self.scores.size().width as usize;
        let scores = self.scores.values_mut();
        let ids = &self.areas.ids.values()[..scores.len()];
        let (queue, mut length) = (self.queue.as_mut_slice(), self.length);
        for place in front {
            let index = queue[place] as usize;
            let id = ids[index];
            for next in [index + 1, index + width, index - 1, index - width] {
                let (old, next_id) = (scores[next], ids[next]);
                // One rare branch: a test for rock, whose id is 0, would be as good as random.
                if u64::from(next_id ^ id) * u64::from(old == UNREACHED) != 0 {
                    let due = score + self.areas[AreaId(next_id - 1)].danger_cost;
                    self.entrances.push(Reverse((due.min(MAX_SCORE), next as u32)));
                    continue;
                }
                queue[length] = next as u32;
                length += usize::from(old == UNREACHED);
                scores[next] = old.min(score);
            }
        }
        self.length = length;
    }
}
