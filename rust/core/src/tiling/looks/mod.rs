//! Paints the tiles or meshes of authored pieces over a theme's painting.
//!
//! A piece's floor and walls replace the theme's cell by cell. So the theme still paints any cell
//! that the designer left empty, and no level has a hole. The theme always paints the joints
//! between pieces.

mod blend;
mod blocks;
mod faces;
mod hidden_cells;
mod look;
mod piece_art;
mod piece_looks;
mod tile_content;
mod tiles;

pub use self::blocks::MeshContent;
pub use self::look::{CellUsage, KeptCells, LayerKind, PieceCell, PieceLayer, PieceLook};
pub use self::piece_art::PieceArt;
pub(super) use self::piece_looks::Painted;
pub use self::piece_looks::PieceLooks;
pub use self::tile_content::TileContent;
