//! Making a navigation region, and asking whether the engine answers queries about it yet.

use dungeon_core::{Cell, Map, Result};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::paint::PaintBackend;

/// What differs between navigation in 2D and in 3D.
pub trait NavigationBackend: PaintBackend {
    /// NavigationPolygon or NavigationMesh.
    type Mesh: Inherits<Resource>;

    /// The property of a layer that turns on the navigation of its own tiles or items.
    const OWN_NAVIGATION: &str;
    /// The project setting for the cells of a navigation map.
    const CELL_SIZE: &str;

    fn server() -> Gd<Object>;

    /// Whether any tile or item has navigation.
    fn has_navigation(library: &Gd<Self::Library>) -> bool;

    /// The region nearest to `cell`, in the navigation map that the cells of `ground` go into.
    fn nearest_region(ground: &Gd<Self::Layer>, map: &Map, cell: Cell) -> Rid;

    /// The global steps from a cell to the next along X and along Y, once `ground` has `library`.
    fn cell_axes(ground: &Gd<Self::Layer>, library: &Gd<Self::Library>) -> Result<[Vector3; 2]>;

    /// A mesh with no polygons yet, whose `vertices`, given in cells, lie on the floor of `ground`.
    fn new_mesh(ground: &Gd<Self::Layer>, map: &Map, vertices: &[[f32; 2]]) -> Gd<Self::Mesh>;

    fn add_polygon(mesh: &mut Gd<Self::Mesh>, indexes: &PackedInt32Array);

    fn new_region(mesh: &Gd<Self::Mesh>) -> Gd<Node>;

    /// Whether queries see `region`, and the navigation that the tiles or items themselves carry.
    fn answers(ground: &Gd<Self::Layer>, map: &Map, region: Option<Gd<Node>>) -> bool;
}

pub fn project_setting(name: &str) -> f32 {
    ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(1.0)
}
