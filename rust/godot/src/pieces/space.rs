//! What differs between a piece's scene in 2D and in 3D.
//!
//! Both use 3D transforms, with the 2D plane as X and Z, so that the geometry is written once.

use dungeon_core::Cell;
use godot::prelude::*;

use super::marker::Sign;
use crate::spawn::Staging;

/// A cell that a layer has.
pub struct UsedCell {
    /// In the layer's own coordinates, with the level as Y.
    pub at: Vector3i,
    pub cell: Cell,
    /// Whether its terrain or item is named as a wall.
    pub is_wall: bool,
}

pub trait Space: Staging {
    /// The class that a scene's root must be.
    const ROOT: &str;

    /// `None` for a node that has no place in this space.
    fn transform(node: &Gd<Node>) -> Option<Transform3D>;

    /// The settings of a marker.
    fn sign(node: &Gd<Node>) -> Option<Sign>;

    /// From positions in cells to the own space of `layer`, once that has `library`.
    fn cell_space(layer: &Gd<Self::Layer>, library: Option<&Gd<Self::Library>>) -> Transform3D;

    fn used_cells(layer: &Gd<Self::Layer>) -> Vec<UsedCell>;
}

pub fn library_of<M: Space>(layer: &Gd<M::Layer>) -> Option<Gd<M::Library>> {
    layer.upcast_ref::<Node>().get(M::LIBRARY).try_to().ok()
}

/// Whether a terrain or an item is called what a theme would take for a wall.
pub fn is_wall_name(name: &GString) -> bool {
    let name = name.to_string().trim().to_lowercase().replace(' ', "_");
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
