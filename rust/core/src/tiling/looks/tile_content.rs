//! What a cell of a piece's TileMapLayer holds.

use std::sync::Arc;

use crate::tiling::terrain::TerrainSet;
use crate::tiling::tile::Tile;

/// A cell of a TileMapLayer in a piece's scene.
#[derive(Clone, Debug, PartialEq)]
pub enum TileContent {
    /// `own_flips` are the flips that the tile has in its TileSet. The engine combines them with
    /// the cell's flips.
    Plain { tile: Tile, own_flips: u16 },
    /// A terrain tile is never turned. Where the tile no longer fits, another tile of its terrain
    /// is chosen.
    Terrain { tile: Tile, set: Arc<TerrainSet>, terrain: i32 },
    /// A scene tile, which flags cannot turn.
    Fixed(Tile),
}

impl TileContent {
    /// The flags of an alternative tile. The engine transposes first.
    pub const FLIP_H: u16 = 0x1000;
    pub const FLIP_V: u16 = 0x2000;
    pub const TRANSPOSE: u16 = 0x4000;

    pub fn tile(&self) -> Tile {
        let (Self::Plain { tile, .. } | Self::Terrain { tile, .. } | Self::Fixed(tile)) = self;
        *tile
    }
}
