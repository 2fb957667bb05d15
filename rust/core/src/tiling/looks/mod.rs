//! Lays the tiles or meshes of authored pieces over a theme's painting.
//!
//! A piece's floor and walls take the theme's place cell by cell, so whatever the designer left
//! out is still painted and no level has a hole. The joints between pieces are always the theme's.

mod blend;
mod blocks;
mod hidden_cells;
mod look;
mod piece_art;
mod piece_looks;
mod tile_content;
mod tiles;

pub use self::blocks::MeshContent;
pub use self::look::{CellUsage, KeptCells, LayerKind, PieceCell, PieceLayer, PieceLook};
pub use self::piece_art::PieceArt;
pub use self::piece_looks::PieceLooks;
pub use self::tile_content::TileContent;
