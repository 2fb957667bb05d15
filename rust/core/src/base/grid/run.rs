//! A run: cells side by side in one row.

use std::ops::Range;

use crate::{Cell, Rect};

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
