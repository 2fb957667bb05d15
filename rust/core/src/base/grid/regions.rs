//! Connected regions, found from runs of cells rather than cell by cell.

use super::bits::BitGrid;
use super::run::Run;
use super::union_find::UnionFind;
use crate::Cell;

/// Calls `visit(upper, lower)` with the indexes of each two runs that touch from row to row.
/// `runs` are in reading order.
pub fn for_each_stacked_pair(runs: &[Run], mut visit: impl FnMut(usize, usize)) {
    // With the upper run shifted down a row, finding the pairs is a merge of two sorted lists.
    let place = |y: u16, x: u16| u32::from(y) << 16 | u32::from(x);
    const ROW: u32 = 1 << 16;
    let ends: Vec<u32> = runs.iter().map(|run| place(run.y, run.end)).collect();
    let (mut upper, mut lower) = (0, 0);
    // Pairs are found a batch at a time, as whether two runs touch is too random to branch on.
    let mut batch = [(0, 0); 64];
    while lower < runs.len() {
        let mut count = 0;
        while lower < runs.len() && count < batch.len() {
            let (a_end, b_end) = (ends[upper] + ROW, ends[lower]);
            batch[count] = (upper, lower);
            let starts = (a_end - runs[upper].width(), b_end - runs[lower].width());
            count += usize::from((starts.0 < b_end) & (starts.1 < a_end));
            upper += usize::from(a_end < b_end);
            lower += usize::from(a_end >= b_end);
        }
        batch[..count].iter().for_each(|&(upper, lower)| visit(upper, lower));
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
        Self::from_runs(bits.runs(), |_, _| true)
    }

    /// Groups `runs`. Two stacked runs are joined if `belong_together` accepts their indexes.
    pub fn from_runs(
        runs: Vec<Run>,
        mut belong_together: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut sets = UnionFind::new(runs.len());
        for_each_stacked_pair(&runs, |upper, lower| {
            if belong_together(upper, lower) {
                sets.join(upper as u32, lower as u32);
            }
        });
        let (labels, count) = sets.into_labels();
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
        let mut kept = Self {
            runs: Vec::with_capacity(self.runs.len()),
            labels: Vec::new(),
            sizes: Vec::new(),
        };
        let renumber = |&size: &u32| {
            kept.sizes.extend((size >= cells).then_some(size));
            (size >= cells).then(|| kept.sizes.len() as u32 - 1)
        };
        let labels: Vec<_> = self.sizes.iter().map(renumber).collect();
        let mut dropped = Vec::new();
        for (run, region) in self.iter() {
            if let Some(label) = labels[region] {
                kept.runs.push(run);
                kept.labels.push(label);
            } else {
                dropped.push(run);
            }
        }
        *self = kept;
        dropped
    }

    /// Each run with its region.
    pub fn iter(&self) -> impl Iterator<Item = (Run, usize)> {
        self.runs.iter().zip(&self.labels).map(|(&run, &label)| (run, label as usize))
    }
}
