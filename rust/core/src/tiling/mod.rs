//! Chooses the tile or mesh for each cell of a map.

mod art;
mod block;
mod bridge;
mod decoration;
mod kit;
mod lattice;
mod looks;
mod role_themes;
mod sides;
mod standing;
mod substitutes;
mod surface_art;
mod terrain;
mod tile;
mod tile_themes;
mod tiles;
mod variants;

pub use self::art::{Art, MAX_PAINTED_CELLS, Painting};
pub use self::block::Block;
pub use self::decoration::{Decoration, Places};
pub use self::kit::{FloorKit, ItemBrush, KitArt, WallKit};
pub use self::lattice::Lattice;
pub use self::looks::{
    CellUsage, KeptCells, LayerKind, MeshContent, PieceArt, PieceCell, PieceLayer, PieceLook,
    PieceLooks, TileContent,
};
pub use self::standing::{Triangle, standing_heights};
pub use self::surface_art::{DEEP_WATER, ITEMS_PER_SHEET, SurfaceArt, SurfaceSheet};
pub use self::terrain::{MatchMode, TerrainSet, TerrainTile};
pub use self::tile::{PlacedTile, Tile};
pub use self::tile_themes::{TileArt, TileBrush};
pub use self::variants::Variants;

#[doc(hidden)]
pub use crate::old_paths::tiling_names::*;
