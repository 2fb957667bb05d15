//! Random fill and smoothing, 64 cells at a time.

use crate::Rect;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::frame::Frame;

/// Random open cells: each cell inside the border is rock with the chance `fill`.
pub fn scatter(frame: Frame, fill: f64, rng: &mut Stream) -> BitGrid {
    let mut open = BitGrid::of_rect(frame.size, frame.inner());
    for y in 0..frame.size.height {
        for word in open.row_mut(y) {
            *word &= !rng.bits_with_chance(fill);
        }
    }
    open
}

/// One pass over `inner`: a cell becomes like most of its eight neighbours, and a tie leaves the
/// cell unchanged. The rule equals the majority of all nine cells.
pub fn smooth(open: &BitGrid, inner: Rect) -> BitGrid {
    let mut next = BitGrid::of_rect(open.size(), inner);
    // The rows are treated as one long line. Bits that spill into the next row land in the border.
    let (words, stride) = (open.words(), open.row(0).len());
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

/// Adds three bits in each of 64 lanes: the sums' low digits and their high digits.
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;
    use crate::base::grid::Grid;
    use crate::base::random::Stage;

    fn smooth_cell_by_cell(open: &BitGrid, inner: Rect) -> BitGrid {
        let grid = Grid::from_fn(open.size(), |cell| {
            let rock = Cell::AROUND.iter().filter(|&&offset| !open.get(cell + offset)).count();
            inner.contains(cell) && if rock == 4 { open.get(cell) } else { rock < 4 }
        });
        BitGrid::of(&grid, |open| open)
    }

    #[test]
    fn smoothing_matches_the_rule_applied_cell_by_cell() {
        for (width, border) in
            [(3, 1), (17, 2), (63, 1), (64, 1), (65, 1), (66, 3), (128, 1), (200, 2)]
        {
            let frame = Frame { border, ..Frame::new(width, 24) };
            let mut open =
                scatter(frame, 0.45, &mut Stream::new(width.into(), 1, Stage::Layout, 0));
            for _ in 0..4 {
                let expected = smooth_cell_by_cell(&open, frame.inner());
                open = smooth(&open, frame.inner());
                assert_eq!(open, expected, "width {width}");
            }
        }
    }

    #[test]
    fn the_share_of_rock_is_the_fill() {
        let frame = Frame::new(302, 302);
        for fill in [0.0, 0.1, 0.5, 0.55, 0.93, 1.0] {
            let open = scatter(frame, fill, &mut Stream::new(1, 1, Stage::Layout, 0));
            let rock = 1.0 - open.count() as f64 / 90_000.0;
            assert!((rock - fill).abs() < 0.006, "{rock} of rock at fill {fill}");
        }
    }
}
