//! What differs between a piece's scene in 2D and in 3D.
//!
//! Both use 3D transforms, with the 2D plane as X and Z, so that the geometry is written once.

use dungeon_core::tiling::{Dab, Tailor};
use dungeon_core::{Cell, Result};
use godot::prelude::*;

use super::marker::Sign;
use super::piece::DungeonPiece;
use crate::paint::Medium;
use crate::spawn::Staging;
use crate::theme::slot_name;

pub type Ink<M> = <<M as Medium>::Art as Tailor>::Ink;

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

pub trait Space: Staging {
    /// What reading the cells of one kit remembers.
    type InkReader: Default;

    /// The class that a scene's root must be.
    const ROOT: &str;
    /// The properties of a layer that change how its cells look or collide.
    const STYLE: &[&str];
    /// What to do about a scene whose [`Self::grid`] is not the target's.
    const GRID_REMEDY: &str;

    fn scene_in(piece: &DungeonPiece) -> Option<Gd<PackedScene>>;

    /// `None` for a node that has no place in this space.
    fn transform(node: &Gd<Node>) -> Option<Transform3D>;

    fn set_transform(node: &mut Gd<Node>, transform: Transform3D);

    fn global_transform(layer: &Gd<Self::Layer>) -> Transform3D;

    /// The settings of a marker.
    fn sign(node: &Gd<Node>) -> Option<Sign>;

    /// From positions in cells to the own space of `layer`, once that has `library`.
    fn cell_space(layer: &Gd<Self::Layer>, library: Option<&Gd<Self::Library>>) -> Transform3D;

    fn used_cells(layer: &Gd<Self::Layer>) -> Vec<UsedCell>;

    /// The settings that decide where the cells of `layer` lie, once that has `library`.
    fn grid(layer: &Gd<Self::Layer>, library: &Gd<Self::Library>) -> Vec<(&'static str, Variant)>;

    /// Refuses a piece that may turn or mirror in a way that the target's cells cannot.
    fn check_turning(
        piece: &DungeonPiece,
        ground: &Gd<Self::Layer>,
        library: &Gd<Self::Library>,
    ) -> Result<()>;

    /// What a used cell holds.
    fn ink(
        reader: &mut Self::InkReader,
        layer: &Gd<Self::Layer>,
        at: Vector3i,
    ) -> Result<Ink<Self>>;

    /// Makes `dabs` the only cells of `layer`.
    fn write(layer: &mut Gd<Self::Layer>, dabs: &[Dab<Ink<Self>>]);
}

pub fn library_of<M: Space>(layer: &Gd<M::Layer>) -> Option<Gd<M::Library>> {
    layer.upcast_ref::<Node>().get(M::LIBRARY).try_to().ok()
}

/// Whether a terrain or an item is called what a theme would take for a wall.
pub fn is_wall_name(name: &GString) -> bool {
    let name = slot_name(name);
    let slots = ["face", "straight", "corner", "t", "cross", "end", "pillar"];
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
