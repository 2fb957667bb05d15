//! A run: cells side by side in one row.

use std::ops::Range;

use super::bits::BitGrid;
use crate::{Cell, Direction, Rect};

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub y: u16,
    pub start: u16,
    /// The first column past the run.
    pub end: u16,
}

impl Run {
    pub fn first(self) -> Cell {
        Cell::new(self.start.into(), self.y.into())
    }

    pub fn width(self) -> u32 {
        (self.end - self.start).into()
    }

    pub fn columns(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.start.into(), self.y.into(), self.width() as i32, 1)
    }
}

impl BitGrid {
    /// The set cells as the longest runs, in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let (mut edges, width) = (self.shifted(Direction::Right), self.size().width as u16);
        edges.words_mut().iter_mut().zip(self.words()).for_each(|(edge, word)| *edge ^= word);
        let mut runs = Vec::with_capacity(self.words().len());
        let mut columns = Columns::new(width);
        for y in 0..self.size().height as u16 {
            let count = columns.read(edges.row(y.into())).len();
            // Ends a run that reaches the end of the row. Without such a run, `as_chunks` drops it.
            columns.0[count] = width;
            let pairs = columns.0[..=count].as_chunks().0.iter();
            runs.extend(pairs.map(|&[start, end]| Run { y, start, end }));
        }
        runs
    }

    /// The runs from each set cell to the next cell of `lasts`, in reading order.
    pub(super) fn runs_until(&self, lasts: &Self) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.words().len());
        let [mut starts, mut ends] = [(); 2].map(|()| Columns::new(self.size().width as u16));
        for y in 0..self.size().height as u16 {
            let pairs = starts.read(self.row(y.into())).iter().zip(ends.read(lasts.row(y.into())));
            runs.extend(pairs.map(|(&start, &last)| Run { y, start, end: last + 1 }));
        }
        runs
    }
}

/// A buffer for the columns of the set cells of one row.
struct Columns(Vec<u16>);

impl Columns {
    /// Columns are written this many at a time, as their number is too random to branch on.
    const BATCH: usize = 8;

    fn new(width: u16) -> Self {
        Self(vec![0; usize::from(width) + Self::BATCH])
    }

    #[inline]
    fn read(&mut self, row: &[u64]) -> &[u16] {
        let mut count = 0;
        for (first, mut word) in (0..).step_by(64).zip(row.iter().copied()) {
            let end = count + word.count_ones() as usize;
            while count < end {
                for column in &mut self.0[count..count + Self::BATCH] {
                    *column = (first + word.trailing_zeros()) as u16;
                    word &= word.wrapping_sub(1);
                }
                count += Self::BATCH;
            }
            count = end;
        }
        &self.0[..count]
    }
}

/// Calls `visit(upper, lower)` with the indexes of each two runs that touch from row to row.
/// `runs` are in reading order.
pub fn for_each_stacked_pair(runs: &[Run], mut visit: impl FnMut(usize, usize)) {
    // With the upper run shifted down a row, finding the pairs is a merge of two sorted lists.
    let (mut upper, mut lower) = (0, 0);
    while let Some(below) = runs.get(lower) {
        let above = runs[upper];
        if above.y + 1 == below.y && above.start < below.end && below.start < above.end {
            visit(upper, lower);
        }
        let is_behind = (above.y + 1, above.end) < (below.y, below.end);
        (upper, lower) = (upper + usize::from(is_behind), lower + usize::from(!is_behind));
    }
}
