//! Writing cells into a TileMapLayer or a GridMap.

use dungeon_core::tiling::{Art, PieceArt};
use dungeon_core::{Cell, Result};
use godot::obj::{Bounds, NewAlloc, NewGd, bounds};
use godot::prelude::*;

use crate::resources::theme::RoleTheme;

/// The X, the Y and the level of a cell, in a layer's own coordinates.
pub type Place = [i16; 3];

/// What one painted cell holds, and where it is on the map.
pub type Painted<B> = <<B as PaintBackend>::Art as Art>::Painted;

/// What differs between painting in 2D and in 3D.
pub trait PaintBackend: 'static {
    /// TileMapLayer or GridMap.
    type Layer: Inherits<Node> + NewAlloc;
    /// TileSet or MeshLibrary.
    type Library: Inherits<Resource>;
    type Theme: NewGd + Bounds<Declarer = bounds::DeclUser>;
    type Art: PieceArt;

    /// The property of a layer that holds its library.
    const LIBRARY: &str;
    /// The property of a layer that holds its cells.
    const CELLS: &str;
    /// The properties of a generator that hold its targets.
    const TARGETS: [&str; 4];
    /// The path of the library to use when there is no other.
    const BUILT_IN: &str;
    /// The properties that an internal layer copies from the ground.
    const INHERITED: &[&str];

    fn library_of(theme: &Self::Theme) -> Option<Gd<Self::Library>>;

    /// Whether doors go with the walls, above the floor.
    fn raises_doors(theme: &Self::Theme) -> bool;

    /// The theme and those of the roles as plain data, for the libraries of the ground, walls and decoration.
    fn read(
        theme: &Self::Theme,
        roles: &[RoleTheme<Self::Theme>],
        libraries: &[Gd<Self::Library>; 3],
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<Self::Art>;

    /// Makes `painted` the only cells of `layer`.
    fn replace(layer: &mut Gd<Self::Layer>, painted: &[Painted<Self>]);

    /// Writes `painted` and leaves the other cells.
    fn add(layer: &mut Gd<Self::Layer>, painted: &[Painted<Self>]);

    /// Where `layer` has cells.
    fn places(layer: &Gd<Self::Layer>) -> Vec<Place>;

    /// Where `layer` holds `painted`.
    fn places_of(layer: &Gd<Self::Layer>, painted: &[Painted<Self>]) -> Vec<Place>;

    fn erase(layer: &mut Gd<Self::Layer>, places: &[Place]);

    fn cell_of(painted: &Painted<Self>) -> Cell;

    /// Moves an internal layer away from its parent, by `offset` in cells. Y is up.
    fn set_offset(layer: &mut Gd<Self::Layer>, offset: Vector3);
}
