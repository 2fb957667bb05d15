//! Making a navigation region, and asking whether the engine answers queries about it yet.

use dungeon_core::query::navigation::WallShapes;
use dungeon_core::{Cell, Map, Result};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::paint::{FittedArt, PaintBackend};

/// What differs between navigation in 2D and in 3D.
pub trait NavigationBackend: PaintBackend {
    /// NavigationPolygon or NavigationMesh.
    type Mesh: Inherits<Resource>;
    /// From positions in cells to those in a mesh.
    type Plane: Copy;

    /// The property of a layer that turns on the navigation of its own tiles or items.
    const OWN_NAVIGATION: &str;
    /// The project setting for the cells of a navigation map.
    const CELL_SIZE: &str;

    fn server() -> Gd<Object>;

    /// Whether any tile or item has navigation.
    fn has_navigation(library: &Gd<Self::Library>) -> bool;

    /// The region nearest to `cell`, in the navigation map that the cells of `ground` go into.
    fn nearest_region(ground: &Gd<Self::Layer>, map: &Map, cell: Cell) -> Rid;

    /// The global steps from a cell to the next along X and along Y, once `ground` shows `theme`.
    fn cell_axes(ground: &Gd<Self::Layer>, theme: &FittedArt<Self>) -> Result<[Vector3; 2]>;

    /// What stands on the floor cells of `ground` once it shows `theme`, if anything can.
    fn wall_shapes(_ground: &Gd<Self::Layer>, _theme: &FittedArt<Self>) -> Option<WallShapes> {
        None
    }

    /// The floor of `ground`.
    fn mesh_plane(ground: &Gd<Self::Layer>, map: &Map) -> Self::Plane;

    /// A mesh with no polygons yet. `vertices` are given in cells.
    fn new_mesh(plane: Self::Plane, vertices: &[[f32; 2]]) -> Gd<Self::Mesh>;

    fn add_polygon(mesh: &mut Gd<Self::Mesh>, indexes: &PackedInt32Array);

    fn new_region(mesh: &Gd<Self::Mesh>) -> Gd<Node>;

    /// `region` comes from [`Self::new_region`].
    fn set_mesh(region: &Gd<Node>, mesh: &Gd<Self::Mesh>);

    /// Whether queries see `region`, and the navigation that the tiles or items themselves carry.
    fn answers(ground: &Gd<Self::Layer>, map: &Map, region: Option<Gd<Node>>) -> bool;
}

pub fn project_setting(name: &str) -> f32 {
    ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(1.0)
}

/// Keeps a region off its navigation map while it is disabled. Godot finds no path through such a
/// region, but still gives its points as the closest ones.
pub fn leave_map_if_disabled<B: NavigationBackend>(region: &mut Gd<Node>) {
    let is_on_map = region.get("enabled").booleanize() && region.is_inside_tree();
    let map =
        if is_on_map { region.call("get_navigation_map", &[]) } else { Rid::Invalid.to_variant() };
    B::server().call("region_set_map", &[region.call("get_rid", &[]), map]);
}
