//! One mesh of a MeshLibrary in a cell.

use crate::Cell;

/// One cell of a GridMap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub cell: Cell,
    pub level: u8,
    pub item: u16,
    /// Counter-clockwise as seen from above, like a positive rotation about Y. From 0 to 3.
    pub quarter_turns: u8,
}
