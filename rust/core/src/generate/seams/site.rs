//! What a layout learns of the chunk that it carves.

use super::openings::Opening;
use crate::base::grid::BitGrid;
use crate::base::random::Noise;
use crate::map::ChunkGrid;
use crate::{Cell, Rect, Size};

/// One chunk and its borders. Cells count from the chunk's top left.
#[derive(Clone, Debug)]
pub struct Site {
    /// The chunk's column and row.
    pub(crate) place: Cell,
    pub(crate) size: Size,
    /// The openings that every side has for certain.
    pub(crate) openings: Vec<Opening>,
    /// Where the cell (0, 0) of the layout's own carving lies.
    pub(crate) corner: Cell,
    /// The same numbers for the same cell of the world, from whichever chunk they are asked for.
    pub(crate) noise: Noise,
    /// For each of [`Cell::AROUND`], whether that neighbour's seam is a field.
    pub(crate) fields: [bool; 8],
}

impl Site {
    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Cell::default(), self.size)
    }

    /// Where a field may have floor, in the chunk and that `margin` around it. Toward another kind of
    /// layout, it ends with a wall of that `thickness`.
    pub(crate) fn field_space(&self, margin: i32, thickness: i32) -> BitGrid {
        let rect = self.bounds().grown(margin).moved(Cell::new(margin, margin));
        let mut space = BitGrid::of_rect(rect.size(), rect.grown(-1));
        for (offset, _) in Cell::AROUND.into_iter().zip(self.fields).filter(|it| !it.1) {
            let neighbor = ChunkGrid(self.size).cells_of(offset).moved(Cell::new(margin, margin));
            space.fill(neighbor.grown(thickness), false);
        }
        space
    }

    /// Where `rect` lies in the layout's own carving.
    pub(crate) fn in_carving(&self, rect: Rect) -> Rect {
        rect.moved(self.corner * -1)
    }
}
