//! One mesh of a MeshLibrary in a cell.

use crate::{Cell, Rect};

/// One cell of a GridMap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub cell: Cell,
    pub level: u8,
    pub item: u16,
    /// Counter-clockwise as seen from above, like a positive rotation about Y. From 0 to 3.
    pub quarter_turns: u8,
    /// Set for the blocks of [`Painting::edges`](super::Painting::edges), and for no others.
    pub edge: Option<EdgePlace>,
}

/// Where a mesh stands in a grid that is finer than the map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EdgePlace {
    pub spot: EdgeSpot,
    /// How many tiny steps the mesh is lowered. Meshes in one spot differ in this.
    pub sunk: u8,
}

impl EdgePlace {
    pub const MOST_SUNK: u8 = 3;
}

/// A point of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeSpot {
    /// The middle of the top edge.
    Top,
    /// The middle of the left edge.
    Left,
    /// The top left corner.
    Corner,
    Middle,
}

impl EdgeSpot {
    /// From the top left corner of the cell, in half cells.
    pub fn halves(self) -> Cell {
        match self {
            Self::Top => Cell::new(1, 0),
            Self::Left => Cell::new(0, 1),
            Self::Corner => Cell::new(0, 0),
            Self::Middle => Cell::new(1, 1),
        }
    }

    /// The cells that meet at this point of `cell`.
    pub fn cells(self, cell: Cell) -> Rect {
        Rect::spanning(cell + self.halves() - Cell::new(1, 1), cell)
    }
}
