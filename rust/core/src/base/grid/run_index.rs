//! Numbers runs of cells by counting bits, so that a cell's run is found without a search.

use super::bits::{BitGrid, ones};
use crate::{Cell, Size};

/// The runs of a grid, numbered in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunIndex {
    /// The words of one row.
    stride: usize,
    words: Vec<Word>,
    count: usize,
}

/// 64 cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Word {
    /// The cells that are the first of a run.
    starts: u64,
    /// The number of the last run that starts in an earlier word.
    earlier: u32,
}

impl Word {
    #[inline]
    fn run_at(self, bit: u32) -> u32 {
        self.earlier.wrapping_add((self.starts << (63 - bit)).count_ones())
    }
}

impl RunIndex {
    /// `starts` has the first cell of each run.
    pub fn new(starts: &BitGrid) -> Self {
        let Size { width, .. } = starts.size();
        let mut count: u32 = 0;
        let word = |&starts: &u64| {
            let earlier = count.wrapping_sub(1);
            count += starts.count_ones();
            Word { starts, earlier }
        };
        let words = starts.words().iter().map(word).collect();
        Self { stride: (width as usize).div_ceil(64), words, count: count as usize }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The last run that does not start after `cell`, which lies in the grid. Before the first run,
    /// the number is too high for any run.
    #[inline]
    pub fn at(&self, cell: Cell) -> usize {
        let (x, y) = (cell.x as usize, cell.y as usize);
        self.words[y * self.stride + x / 64].run_at(x as u32 % 64) as usize
    }

    /// Calls `visit(upper, lower)` for each two runs that touch from row to row. Only the cells of
    /// `uppers` count for the upper run, and those of `lowers` for the lower run.
    #[inline]
    pub fn for_each_stacked_pair(
        &self,
        uppers: &BitGrid,
        lowers: &BitGrid,
        mut visit: impl FnMut(u32, u32),
    ) {
        let lowers = self.words.iter().zip(lowers.words()).skip(self.stride);
        for ((upper, above), (lower, below)) in self.words.iter().zip(uppers.words()).zip(lowers) {
            // Two runs begin to overlap where the later of them starts.
            for bit in ones(above & below & (upper.starts | lower.starts)) {
                visit(upper.run_at(bit), lower.run_at(bit));
            }
        }
    }
}
