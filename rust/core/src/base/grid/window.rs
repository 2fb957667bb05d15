//! A copy of a rectangle of a grid.

use super::array::Grid;
use crate::Rect;

impl<T: Copy> Grid<T> {
    /// The values in `window`, whose top left becomes (0, 0). Beyond the grid they are `outside`.
    pub(crate) fn window(&self, window: Rect, outside: T) -> Self {
        Self::from_fn(window.size(), |cell| self.get(cell + window.top_left()).unwrap_or(outside))
    }
}
