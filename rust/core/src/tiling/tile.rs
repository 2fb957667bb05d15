//! One tile of a TileSet, alone and in a cell.

use crate::Cell;

/// A tile of a TileSet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    pub source: u16,
    pub atlas: [u16; 2],
    /// With the flip and transpose flags, or the id of a scene tile.
    pub alternative: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedTile {
    pub cell: Cell,
    pub tile: Tile,
}
