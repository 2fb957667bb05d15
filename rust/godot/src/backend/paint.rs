//! Writing cells into a TileMapLayer or a GridMap.

use std::sync::Arc;

use dungeon_core::tiling::{Art, PieceArt};
use dungeon_core::{Cell, Result};
use godot::obj::{Bounds, NewAlloc, NewGd, bounds};
use godot::prelude::*;

use crate::resources::theme::RoleTheme;

/// The X, the Y and the level of a cell, in a layer's own coordinates.
pub type Place = [i16; 3];

/// What one painted cell holds, and where it is on the map.
pub type Painted<B> = <<B as PaintBackend>::Art as Art>::Painted;

/// A theme as plain data, and what it needs of the layers that show it.
pub struct FittedArt<B: PaintBackend> {
    pub art: Arc<B::Art>,
    /// For the ground, the walls, the decoration and the edges. Each has the items of the user's
    /// library, and may have moved copies of some.
    pub libraries: [Gd<B::Library>; 4],
    /// The cell size that replaces the ground's.
    pub cell_size: Option<Vector3>,
}

impl<B: PaintBackend> Clone for FittedArt<B> {
    fn clone(&self) -> Self {
        Self { art: self.art.clone(), libraries: self.libraries.clone(), ..*self }
    }
}

/// What differs between painting in 2D and in 3D.
pub trait PaintBackend: Sized + 'static {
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
    const TARGETS: &[&str];
    /// The path of the library to use when there is no other.
    const BUILT_IN: &str;
    /// The properties that an internal layer copies from the ground.
    const INHERITED: &[&str];

    /// The name of the node for the layer that [`Self::fit_edges`] sets up.
    const EDGES_NAME: &str = "Edges";
    /// Those of [`Self::INHERITED`] that [`Self::fit_edges`] sets instead.
    const FITTED_TO_EDGES: &[&str] = &[];
    /// The properties that painting may change, beside a layer's library and cells.
    const REPAINTED: &[&str] = &[];
    /// The metadata that goes with those properties.
    const REPAINTED_META: &[&str] = &[];

    /// The path of the library to use with `theme` when there is no other.
    fn built_in_for(_theme: &Self::Theme) -> &'static str {
        Self::BUILT_IN
    }

    fn library_of(theme: &Self::Theme) -> Option<Gd<Self::Library>>;

    /// Whether doors go with the walls, above the floor.
    fn raises_doors(theme: &Self::Theme) -> bool;

    /// The theme and those of the roles as plain data, for the libraries of the ground, walls and decoration.
    fn read(
        theme: &Self::Theme,
        roles: &[RoleTheme<Self::Theme>],
        libraries: &[Gd<Self::Library>; 3],
        ground: Option<Gd<Self::Layer>>,
        separate_walls: bool,
        surface_ids: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<FittedArt<Self>>;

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

    /// Gives `layer` a theme's cell size, or with `None` the user's own again.
    fn set_cell_size(_layer: &mut Gd<Self::Layer>, _size: Option<Vector3>) {}

    /// Makes `layer` the finer grid that holds the edges of the cells of `ground`. In 2D, makes it the
    /// layer that covers secret passages.
    fn fit_edges(_layer: &mut Gd<Self::Layer>, _ground: &Gd<Self::Layer>) {}

    /// Moves an internal layer away from its parent, by `offset` in cells. Y is up.
    fn set_offset(layer: &mut Gd<Self::Layer>, offset: Vector3);
}
