//! Chooses the tile or mesh for each cell of a map.

mod art;
mod block;
mod bridge;
mod decoration;
mod edges;
mod item_brush;
mod kit;
mod kit_decoration;
mod lattice;
mod looks;
mod measure;
mod repaint;
mod role_themes;
mod secret_doors;
mod sides;
mod stairs;
mod standing;
mod substitutes;
mod surface_art;
mod tall_pieces;
mod terrain;
mod tile;
mod tile_art;
mod tile_themes;
mod tiles;
mod variants;
mod wall_faces;
mod wall_kit;

pub use self::art::{Art, MAX_PAINTED_CELLS, Painting, check_cell_count};
pub use self::block::{Block, EdgePlace, EdgeSpot};
pub use self::decoration::{Decoration, DecorationRule, Places, SceneDecoration};
pub use self::edges::{EdgeKit, Panel};
pub use self::item_brush::ItemBrush;
pub use self::kit::{FloorKit, KitArt};
pub use self::kit_decoration::{HungItem, WallFace};
pub use self::lattice::Lattice;
pub use self::looks::{
    CellUsage, KeptCells, LayerKind, MeshContent, PieceArt, PieceCell, PieceLayer, PieceLook,
    PieceLooks, TileContent,
};
pub use self::measure::{Bounds, MeshShape};
pub use self::repaint::Patch;
pub use self::secret_doors::covered_cells;
pub use self::stairs::StairKit;
pub use self::standing::{Triangle, standing_heights};
pub use self::surface_art::{DEEP_WATER, ITEMS_PER_SHEET, SurfaceArt, SurfaceSheet};
pub use self::tall_pieces::TallPiece;
pub use self::terrain::{MatchMode, TerrainSet, TerrainTile};
pub use self::tile::{PlacedTile, Tile};
pub use self::tile_art::{TileArt, TileBrush};
pub use self::variants::Variants;
pub use self::wall_faces::{MAX_FACE_HEIGHT, face_rows};
pub use self::wall_kit::WallKit;

#[doc(hidden)]
pub use crate::old_paths::tiling_names::*;
