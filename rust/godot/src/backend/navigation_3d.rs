//! Navigation in 3D.

use dungeon_core::query::navigation::WallShapes;
use dungeon_core::{Cell, Map, Result};
use godot::classes::{
    GridMap, MeshLibrary, NavigationMesh, NavigationRegion3D, NavigationServer3D,
};
use godot::prelude::*;

use super::cell_size::users_cell_size;
use super::navigation::{NavigationBackend, project_setting};
use super::paint::FittedArt;
use super::paint_3d::{Meshes, global_transform, mesh_scale};
use super::wall_shapes;

/// The floor of a map, or of each of its storeys.
#[derive(Clone, Copy)]
pub struct FloorPlanes {
    first: Transform3D,
    /// The rows of each storey, and how far each lies above the one before it.
    rows: f32,
    rise: f32,
}

impl FloorPlanes {
    /// The floor of a map without storeys.
    pub fn flat(first: Transform3D) -> Self {
        Self { first, rows: 0.0, rise: 0.0 }
    }

    fn place(self, [x, y]: [f32; 2]) -> Vector3 {
        let storey = if self.rise == 0.0 { 0.0 } else { (y / self.rows).floor().max(0.0) };
        self.first * Vector3::new(x, y - storey * self.rows, -storey * self.rise)
    }
}

impl NavigationBackend for Meshes {
    type Mesh = NavigationMesh;
    type Plane = FloorPlanes;

    const OWN_NAVIGATION: &str = "bake_navigation";
    const CELL_SIZE: &str = "navigation/3d/default_cell_size";

    fn server() -> Gd<Object> {
        NavigationServer3D::singleton().upcast()
    }

    fn has_navigation(library: &Gd<MeshLibrary>) -> bool {
        let items = library.get_item_list().to_vec();
        items.into_iter().any(|item| library.get_item_navigation_mesh(item).is_some())
    }

    fn nearest_region(ground: &Gd<GridMap>, map: &Map, cell: Cell) -> Rid {
        let (server, world) = (NavigationServer3D::singleton(), ground.get_navigation_map());
        if server.map_get_iteration_id(world) == 0 {
            return Rid::Invalid;
        }
        server.map_get_closest_point_owner(world, Self::cell_to_global(ground, map, cell))
    }

    fn cell_axes(ground: &Gd<GridMap>, theme: &FittedArt<Self>) -> Result<[Vector3; 2]> {
        let size = theme.cell_size.unwrap_or(users_cell_size(ground));
        let basis = global_transform(ground.clone().upcast()).basis;
        Ok([Vector3::RIGHT, Vector3::BACK].map(|axis| basis * (axis * size)))
    }

    fn wall_shapes(ground: &Gd<GridMap>, theme: &FittedArt<Self>) -> Option<WallShapes> {
        let cell = theme.cell_size.unwrap_or(users_cell_size(ground)) / mesh_scale(ground);
        let [ground, walls, _, edges] = &theme.libraries;
        Some(wall_shapes::measure(&theme.art, [ground, walls, edges], cell))
    }

    fn mesh_plane(ground: &Gd<GridMap>, map: &Map) -> FloorPlanes {
        let rise = map.stack().map_or(0.0, |_| Self::storey_offset(ground, 1));
        FloorPlanes { first: Self::plane(ground, map), rows: map.storey_size().height as f32, rise }
    }

    fn new_mesh(plane: FloorPlanes, vertices: &[[f32; 2]]) -> Gd<NavigationMesh> {
        let mut mesh = NavigationMesh::new_gd();
        mesh.set_cell_size(project_setting(Self::CELL_SIZE));
        mesh.set_cell_height(project_setting("navigation/3d/default_cell_height"));
        mesh.set_vertices(&vertices.iter().map(|&vertex| plane.place(vertex)).collect());
        mesh
    }

    fn add_polygon(mesh: &mut Gd<NavigationMesh>, indexes: &PackedInt32Array) {
        mesh.add_polygon(indexes);
    }

    fn new_region(mesh: &Gd<NavigationMesh>) -> Gd<Node> {
        let mut region = NavigationRegion3D::new_alloc();
        // The engine would compare every outer edge with every other.
        region.set_use_edge_connections(false);
        region.set_navigation_mesh(mesh);
        region.upcast()
    }

    fn set_mesh(region: &Gd<Node>, mesh: &Gd<NavigationMesh>) {
        region.clone().cast::<NavigationRegion3D>().set_navigation_mesh(mesh);
    }

    fn answers(ground: &Gd<GridMap>, map: &Map, region: Option<Gd<Node>>) -> bool {
        let has_own = item_has_navigation(ground, map.start());
        let region = region.map(|region| region.cast::<NavigationRegion3D>());
        let Some(world) = ground.get_world_3d().filter(|_| has_own || region.is_some()) else {
            return true;
        };
        let (mut server, world) = (NavigationServer3D::singleton(), world.get_navigation_map());
        if server.map_get_iteration_id(world) == 0 {
            return false;
        }
        let [start, exit] =
            [map.start(), map.exit()].map(|cell| Self::cell_to_global(ground, map, cell));
        let owner = server.map_get_closest_point_owner(world, start);
        match region.filter(|_| !has_own) {
            Some(region) => owner == region.get_rid(),
            None => {
                let path = server.map_get_path(world, start, exit, false);
                let arrives = path
                    .as_slice()
                    .last()
                    .is_some_and(|&end| Self::global_to_cell(ground, end) == map.exit());
                arrives && server.map_get_regions(world).contains(owner)
            }
        }
    }
}

fn item_has_navigation(grid: &Gd<GridMap>, cell: Cell) -> bool {
    let item = grid.get_cell_item(Vector3i::new(cell.x, 0, cell.y));
    let library = grid.get_mesh_library().filter(|library| library.get_item_list().contains(item));
    grid.clone().is_baking_navigation()
        && library.is_some_and(|library| library.get_item_navigation_mesh(item).is_some())
}
