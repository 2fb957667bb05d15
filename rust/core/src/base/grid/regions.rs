//! Connected regions, found from runs of cells rather than cell by cell.

use super::bits::BitGrid;
use super::run::Run;
use super::run_index::RunIndex;
use super::union_find::UnionFind;
use crate::{Cell, Direction};

/// The region of each set cell. Regions are numbered in reading order.
pub struct RegionIndex {
    runs: RunIndex,
    /// The region of each of [`BitGrid::runs`].
    pub labels: Vec<u32>,
    pub count: usize,
}

impl RegionIndex {
    /// Cells that share a side are in one region.
    pub fn by_sides(bits: &BitGrid) -> Self {
        Self::new(&bits.clone().without(&bits.shifted(Direction::Right)), bits)
    }

    /// Cells that share a side or a corner are in one region.
    pub fn by_corners(bits: &BitGrid) -> Self {
        // Lengthening each run by a cell makes runs that touch at a corner overlap.
        let moved = bits.shifted(Direction::Right);
        Self::new(&bits.clone().without(&moved), &moved.or(bits))
    }

    fn new(starts: &BitGrid, cells: &BitGrid) -> Self {
        let runs = RunIndex::new(starts);
        let mut sets = UnionFind::new(runs.count());
        runs.for_each_stacked_pair(cells, cells, |upper, lower| _ = sets.join(upper, lower));
        let (labels, count) = sets.into_labels();
        Self { runs, labels, count }
    }

    /// The region of `cell`, which must be set.
    pub fn at(&self, cell: Cell) -> usize {
        self.labels[self.runs.at(cell)] as usize
    }
}

/// Runs grouped into regions whose cells reach each other by sides, numbered in reading order.
#[derive(Clone, Debug)]
pub struct Regions {
    pub runs: Vec<Run>,
    /// The region of each run.
    pub labels: Vec<u32>,
    /// The number of cells in each region.
    pub sizes: Vec<u32>,
}

impl Regions {
    /// The regions of the set cells.
    pub fn of(bits: &BitGrid) -> Self {
        Self::of_index(bits, RegionIndex::by_sides(bits))
    }

    /// As [`Self::of`], with the index of those regions.
    pub(crate) fn of_index(bits: &BitGrid, RegionIndex { labels, count, .. }: RegionIndex) -> Self {
        let runs = bits.runs();
        let mut sizes = vec![0; count];
        for (run, &label) in runs.iter().zip(&labels) {
            sizes[label as usize] += run.width();
        }
        Self { runs, labels, sizes }
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The region of `cell`, which must lie in a region.
    pub(crate) fn at(&self, cell: Cell) -> usize {
        let is_not_after = |run: &Run| (i32::from(run.y), i32::from(run.start)) <= (cell.y, cell.x);
        self.labels[self.runs.partition_point(is_not_after) - 1] as usize
    }

    /// Drops the regions of fewer than `cells` cells, renumbers the rest, and returns the dropped runs.
    pub fn remove_smaller_than(&mut self, cells: u32) -> Vec<Run> {
        let mut count = 0;
        let renumber = |&size: &u32| {
            count += u32::from(size >= cells);
            (size >= cells).then(|| count - 1)
        };
        let labels: Vec<_> = self.sizes.iter().map(renumber).collect();
        let (mut dropped, mut kept) = (Vec::new(), 0);
        for index in 0..self.runs.len() {
            if let Some(label) = labels[self.labels[index] as usize] {
                (self.runs[kept], self.labels[kept]) = (self.runs[index], label);
                kept += 1;
            } else {
                dropped.push(self.runs[index]);
            }
        }
        self.runs.truncate(kept);
        self.labels.truncate(kept);
        self.sizes.retain(|&size| size >= cells);
        dropped
    }

    /// Each run with its region.
    pub fn iter(&self) -> impl Iterator<Item = (Run, usize)> {
        self.runs.iter().zip(&self.labels).map(|(&run, &label)| (run, label as usize))
    }
}
