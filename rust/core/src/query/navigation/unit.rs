//! The whole numbers that navigation counts in.

use crate::{Cell, Rect};

/// Positions count in these parts of a cell, so that shared vertices are exactly equal.
pub const UNIT: i32 = 256;

/// A length in cells as units, rounded up.
pub fn units(cells: f64) -> i32 {
    // Subtracting 0.01 keeps a rounding error from adding one unit.
    (cells * f64::from(UNIT) - 0.01).ceil() as i32
}

pub fn of_cells(cells: Rect) -> Rect {
    Rect::new(cells.x * UNIT, cells.y * UNIT, cells.width * UNIT, cells.height * UNIT)
}

/// `rect` with a margin of its own along each axis.
pub fn grown(rect: Rect, by: Cell) -> Rect {
    Rect::new(rect.x - by.x, rect.y - by.y, rect.width + 2 * by.x, rect.height + 2 * by.y)
}
