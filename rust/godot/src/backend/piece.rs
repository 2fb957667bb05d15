//! What differs between a piece's scene in 2D and in 3D.
//!
//! Both use 3D transforms, with the 2D plane as X and Z, so that the geometry is written once.

use dungeon_core::tiling::{PieceArt, PieceCell};
use dungeon_core::{Cell, Rect, Result};
use godot::prelude::*;

use super::paint::PaintBackend;
use super::spawn::SpawnBackend;
use crate::resources::piece::PieceData;
use crate::resources::theme::slot_name;

/// What a cell of a piece's scene holds: a tile or an item.
pub type Content<B> = <<B as PaintBackend>::Art as PieceArt>::Content;

/// Cells of a scene, each with the height of its floor. There are none in 2D.
pub type Heights = Vec<(Cell, f32)>;

/// A cell that a layer has.
pub struct UsedCell {
    /// In the layer's own coordinates, with the level as Y.
    pub at: Vector3i,
    pub cell: Cell,
    /// The same for all cells that hold the same.
    pub content: u64,
    /// Whether its terrain or item is named as a wall.
    pub is_wall: bool,
}

pub trait PieceBackend: SpawnBackend {
    /// What is remembered between the cells of one list of pieces.
    type ContentReader: Default;

    /// The class that a scene's root must be.
    const ROOT: &str;
    /// The class of a marker.
    const MARKER: &str;
    /// The properties of a layer that change how its cells look or collide.
    const STYLE: &[&str];
    /// As [`Self::STYLE`], but a target with the same value does the same for the cells.
    const SHARED_STYLE: &[&str];
    /// The properties of a layer's ancestors that change how its cells look.
    const INHERITED_STYLE: &[&str];
    /// What to do about a scene whose [`Self::grid`] is not the target's.
    const GRID_REMEDY: &str;

    fn scene_in(piece: &PieceData) -> Option<Gd<PackedScene>>;

    /// `None` for a node that has no transform of this dimension.
    fn transform(node: &Gd<Node>) -> Option<Transform3D>;

    fn set_transform(node: &mut Gd<Node>, transform: Transform3D);

    fn global_transform(layer: &Gd<Self::Layer>) -> Transform3D;

    /// From positions in cells to the own space of `layer`, once that has `library`.
    fn cell_space(layer: &Gd<Self::Layer>, library: Option<&Gd<Self::Library>>) -> Transform3D;

    fn used_cells(layer: &Gd<Self::Layer>) -> Vec<UsedCell>;

    /// The settings that decide where the cells of `layer` lie, once that has `library`.
    fn grid(layer: &Gd<Self::Layer>, library: &Gd<Self::Library>) -> Vec<(&'static str, Variant)>;

    /// The size of the cells of `ground` once it shows a theme with that size. `None` in 2D, where the
    /// library has the size.
    fn cell_size(_ground: &Gd<Self::Layer>, _of_theme: Option<Vector3>) -> Option<Vector3> {
        None
    }

    /// Refuses a piece that may turn or mirror in a way that the target's cells cannot.
    fn check_turning(
        piece: &PieceData,
        cell_size: Option<Vector3>,
        library: &Gd<Self::Library>,
    ) -> Result<()>;

    /// What a used cell holds.
    fn content(
        reader: &mut Self::ContentReader,
        layer: &Gd<Self::Layer>,
        at: Vector3i,
    ) -> Result<Content<Self>>;

    /// How far above the origin of `layer` one stands on each of `cells` that is the lowest in its
    /// place.
    fn layer_heights(_layer: &Gd<Self::Layer>, _cells: &[PieceCell<Content<Self>>]) -> Heights {
        Vec::new()
    }

    /// The resources in the library of `layer` that [`Self::layer_heights`] may measure.
    fn height_sources(_layer: &Gd<Self::Layer>) -> Vec<Gd<Resource>> {
        Vec::new()
    }

    /// How far above the scene's origin one stands in those `cells` of a prefab that have a floor.
    fn prefab_heights(_root: &Gd<Node>, _cell_space: Transform3D, _cells: Rect) -> Heights {
        Vec::new()
    }

    /// Makes `cells` the only cells of `layer`.
    fn write(layer: &mut Gd<Self::Layer>, cells: &[PieceCell<Content<Self>>]);

    /// Writes `cells` and leaves the other cells.
    fn add_piece_cells(layer: &mut Gd<Self::Layer>, cells: &[PieceCell<Content<Self>>]);

    fn erase_piece_cells(layer: &mut Gd<Self::Layer>, cells: &[PieceCell<Content<Self>>]);
}

pub fn library_of<B: PieceBackend>(layer: &Gd<B::Layer>) -> Option<Gd<B::Library>> {
    layer.upcast_ref::<Node>().get(B::LIBRARY).try_to().ok()
}

/// Whether a terrain or an item is called what a theme would take for a wall.
pub fn is_wall_name(name: &GString) -> bool {
    let name = slot_name(name);
    let slots = [
        "face",
        "face_upper",
        "face_middle",
        "face_thin",
        "straight",
        "corner",
        "t",
        "cross",
        "end",
        "pillar",
    ];
    name == "wall"
        || name == "solid"
        || name.strip_prefix("wall_").is_some_and(|slot| slots.contains(&slot))
}

/// The cell at a position given in cells. One on a line belongs to the cell after it, however it
/// was rounded.
pub fn cell_at(position: Vector3) -> Cell {
    let [x, y] = [position.x, position.z].map(|at| (at + 0.001).floor() as i32);
    Cell::new(x, y)
}
