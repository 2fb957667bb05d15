//! Round and winding shapes, in whole numbers.

use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::{Cell, Rect, Size};

/// Curves count in these parts of a cell.
pub const UNIT: i32 = 16;

/// The rows of the oval that fills `rect`.
pub fn oval(rect: Rect) -> impl Iterator<Item = Rect> {
    let (width, height) = (i64::from(rect.width), i64::from(rect.height));
    (0..rect.height).map(move |y| {
        // Twice the distance from the middle, so that even sizes have a whole middle too.
        let down = i64::from(2 * y + 1) - height;
        let chord = (width.pow(2) - width.pow(2) * down.pow(2) / height.pow(2)).isqrt();
        let inset = ((width - chord) / 2) as i32;
        Rect::new(rect.x + inset, rect.y + y, rect.width - 2 * inset, 1)
    })
}

/// Adds the oval of that size around `center` to `cells`.
pub fn fill_oval(cells: &mut BitGrid, center: Cell, size: Size) {
    let rect = Rect::at(center - Cell::new(size.width / 2, size.height / 2), size);
    oval(rect).for_each(|row| cells.fill(row, true));
}

/// A smooth offset in [`UNIT`]s for each of `length` cells. It bends about every `bend` cells, and stays
/// within `reach` cells to either side.
pub fn meander(length: i32, bend: i32, reach: i32, rng: &mut Stream) -> Vec<i32> {
    let (limit, turn) = (reach * UNIT, reach.min(bend) * UNIT);
    let mut offset = rng.between(-limit, limit);
    let mut next = || {
        // No step is small, or the curve would have long straight stretches.
        let step = rng.between(turn / 2, turn) * [1, -1][rng.index(2)];
        offset += if (offset + step).abs() <= limit { step } else { -step };
        i64::from(offset)
    };
    let knots: Vec<i64> = (0..length / bend + 3).map(|_| next()).collect();
    // A quadratic B-spline.
    let whole = i64::from(bend);
    let at = |near: &[i64], t: i64| {
        let weights = [(whole - t).pow(2), whole.pow(2) + 2 * t * (whole - t), t.pow(2)];
        let sum: i64 = weights.iter().zip(near).map(|(weight, knot)| weight * knot).sum();
        (sum / (2 * whole.pow(2))) as i32
    };
    let mut offsets = Vec::with_capacity((length + bend) as usize);
    knots.windows(3).for_each(|near| offsets.extend((0..whole).map(|t| at(near, t))));
    offsets.truncate(length as usize);
    offsets
}

/// Each cell of `rect`, with the given chance.
pub fn scatter(size: Size, rect: Rect, chance: f64, rng: &mut Stream) -> BitGrid {
    let mut cells = BitGrid::of_rect(size, rect);
    cells.words_mut().iter_mut().for_each(|word| *word &= rng.bits_with_chance(chance));
    cells
}

/// Draws cells of a set, each as likely.
pub struct CellPicker {
    /// Each run, with the number of cells up to its end.
    rows: Vec<(Rect, u32)>,
}

impl CellPicker {
    pub fn new(cells: &BitGrid) -> Self {
        let mut count = 0;
        let counted = cells.runs().into_iter().map(|run| {
            count += run.width();
            (run.rect(), count)
        });
        Self { rows: counted.collect() }
    }

    pub fn pick(&self, rng: &mut Stream) -> Option<Cell> {
        let number = rng.index(self.rows.last()?.1 as usize) as u32;
        let (row, end) = self.rows[self.rows.partition_point(|&(_, end)| end <= number)];
        Some(Cell::new(row.right() - (end - number) as i32, row.y))
    }
}
