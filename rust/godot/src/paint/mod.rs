//! Writes paintings into TileMapLayers and GridMaps.
//!
//! Whatever can fail happens before the first node is touched: an [`Easel`] only reads, and
//! [`Easel::show`] cannot fail.

mod easel;
mod grid;
mod layer;
mod repaint;
mod tile_set;

use dungeon_core::tiling::Art;
use dungeon_core::{Cell, Result};
use godot::obj::{Bounds, NewAlloc, NewGd, bounds};
use godot::prelude::*;

pub use self::easel::{Easel, LENT, Targets, inherit};
pub use self::grid::{Meshes, global_transform};
pub use self::layer::Tiles;
use self::repaint::Place;
pub use self::repaint::Repaint;
pub use self::tile_set::TileSetReader;

pub type Stroke<M> = <<M as Medium>::Art as Art>::Stroke;

/// What differs between painting in 2D and in 3D.
pub trait Medium: 'static {
    /// TileMapLayer or GridMap.
    type Layer: Inherits<Node> + NewAlloc;
    /// TileSet or MeshLibrary.
    type Library: Inherits<Resource>;
    type Theme: NewGd + Bounds<Declarer = bounds::DeclUser>;
    type Art: Art;

    /// The property of a layer that holds its library.
    const LIBRARY: &str;
    /// The property of a layer that holds its cells.
    const CELLS: &str;
    /// The properties of a generator that hold its targets.
    const TARGETS: [&str; 3];
    /// The path of the library to use when there is no other.
    const BUILT_IN: &str;
    /// The properties that a layer of ours takes from the one that it lies on.
    const INHERITED: &[&str];

    fn library_of(theme: &Self::Theme) -> Option<Gd<Self::Library>>;

    /// The theme as plain data, for the libraries of the ground, walls and decoration.
    fn read(
        theme: &Self::Theme,
        libraries: &[Gd<Self::Library>; 3],
        separate_walls: bool,
    ) -> Result<Self::Art>;

    /// Makes `strokes` the only cells of `layer`.
    fn replace(layer: &mut Gd<Self::Layer>, strokes: &[Stroke<Self>]);

    /// Writes `strokes` and leaves the other cells.
    fn add(layer: &mut Gd<Self::Layer>, strokes: &[Stroke<Self>]);

    /// Where `layer` has cells.
    fn places(layer: &Gd<Self::Layer>) -> Vec<Place>;

    fn erase(layer: &mut Gd<Self::Layer>, places: &[Place]);

    fn cell_of(stroke: &Stroke<Self>) -> Cell;
}
