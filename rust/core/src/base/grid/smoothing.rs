//! Smoothing by majority, 64 cells at a time.

use super::bits::BitGrid;
use crate::Rect;

impl BitGrid {
    /// One pass over `inner`, which leaves out the edge: a cell becomes like most of its eight neighbours, and a tie leaves the
    /// cell unchanged. The rule equals the majority of all nine cells.
    #[must_use]
    pub fn smoothed(&self, inner: Rect) -> Self {
        let mut next = Self::of_rect(self.size(), inner);
        // The rows are treated as one long line. Bits that spill into the next row land in the border.
        let (words, stride) = (self.words(), self.row(0).len());
        let (mut low, mut high) = (vec![0; words.len()], vec![0; words.len()]);
        let sum = |before: u64, word: u64, after: u64| {
            add(word << 1 | before >> 63, word, word >> 1 | after << 63)
        };
        for ((low, high), near) in low[1..].iter_mut().zip(&mut high[1..]).zip(words.windows(3)) {
            (*low, *high) = sum(near[0], near[1], near[2]);
        }
        let digits = |rows: usize| low[rows * stride..].iter().zip(&high[rows * stride..]);
        let columns = digits(0).zip(digits(1)).zip(digits(2));
        for (word, ((a, b), c)) in next.words_mut()[stride..].iter_mut().zip(columns) {
            let (ones, twos) = add(*a.0, *b.0, *c.0);
            let (more_twos, fours) = add(*a.1, *b.1, *c.1);
            let at_least_five = fours & (ones | twos | more_twos) | ones & twos & more_twos;
            *word &= at_least_five;
        }
        next
    }
}

/// Adds three bits in each of 64 lanes: the sums' low digits and their high digits.
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}
