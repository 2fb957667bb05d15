//! The random fill, 64 cells at a time.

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Grid;
    use crate::base::random::Stage;
    use crate::{Cell, Rect};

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
                open = open.smoothed(frame.inner());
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
