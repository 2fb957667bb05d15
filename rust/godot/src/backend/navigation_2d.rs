//! Navigation in 2D.

use dungeon_core::{Cell, Map, Result, refuse};
use godot::classes::tile_set::TileShape;
use godot::classes::{
    NavigationPolygon, NavigationRegion2D, NavigationServer2D, TileMapLayer, TileSet,
};
use godot::prelude::*;

use super::navigation::{NavigationBackend, project_setting};
use super::paint::FittedArt;
use super::paint_2d::Tiles;
use crate::resources::theme::tile_set::TileSetReader;
use crate::util::convert::ToEngine;

impl NavigationBackend for Tiles {
    type Mesh = NavigationPolygon;
    type Plane = Transform2D;

    const OWN_NAVIGATION: &str = "navigation_enabled";
    const CELL_SIZE: &str = "navigation/2d/default_cell_size";

    fn server() -> Gd<Object> {
        NavigationServer2D::singleton().upcast()
    }

    fn has_navigation(tile_set: &Gd<TileSet>) -> bool {
        (0..tile_set.get_navigation_layers_count()).any(|layer| {
            TileSetReader::new(tile_set)
                .atlas_tiles()
                .filter_map(|(_, data)| data.get_navigation_polygon(layer))
                .any(|mesh| mesh.get_polygon_count() > 0)
        })
    }

    fn nearest_region(ground: &Gd<TileMapLayer>, _: &Map, cell: Cell) -> Rid {
        let (server, world) = (NavigationServer2D::singleton(), ground.get_navigation_map());
        if server.map_get_iteration_id(world) == 0 {
            return Rid::Invalid;
        }
        server.map_get_closest_point_owner(world, Self::cell_to_global(ground, cell))
    }

    fn cell_axes(ground: &Gd<TileMapLayer>, theme: &FittedArt<Self>) -> Result<[Vector3; 2]> {
        let tile_set = &theme.libraries[0];
        if ![TileShape::SQUARE, TileShape::ISOMETRIC].contains(&tile_set.get_tile_shape()) {
            refuse!(
                "build_navigation needs a square or isometric TileSet. Turn it off, or change tile_shape."
            );
        }
        let mut probe = TileMapLayer::new_alloc();
        probe.set_tile_set(tile_set);
        let plane = ground.get_global_transform() * Self::plane(&probe);
        probe.free();
        Ok([plane.a, plane.b].map(|axis| Vector3::new(axis.x, axis.y, 0.0)))
    }

    fn mesh_plane(ground: &Gd<TileMapLayer>, _: &Map) -> Transform2D {
        Self::plane(ground)
    }

    fn new_mesh(plane: Transform2D, vertices: &[[f32; 2]]) -> Gd<NavigationPolygon> {
        let mut mesh = NavigationPolygon::new_gd();
        mesh.set_cell_size(project_setting(Self::CELL_SIZE));
        mesh.set_vertices(&vertices.iter().map(|&[x, y]| plane * Vector2::new(x, y)).collect());
        mesh
    }

    fn add_polygon(mesh: &mut Gd<NavigationPolygon>, indexes: &PackedInt32Array) {
        mesh.add_polygon(indexes);
    }

    fn new_region(mesh: &Gd<NavigationPolygon>) -> Gd<Node> {
        let mut region = NavigationRegion2D::new_alloc();
        // The engine would compare every outer edge with every other.
        region.set_use_edge_connections(false);
        region.set_navigation_polygon(mesh);
        region.upcast()
    }

    fn set_mesh(region: &Gd<Node>, mesh: &Gd<NavigationPolygon>) {
        region.clone().cast::<NavigationRegion2D>().set_navigation_polygon(mesh);
    }

    fn answers(ground: &Gd<TileMapLayer>, map: &Map, region: Option<Gd<Node>>) -> bool {
        let has_own = tile_has_navigation(ground, map.start());
        let region = region.map(|region| region.cast::<NavigationRegion2D>());
        if !has_own && region.is_none() {
            return true;
        }
        let mut server = NavigationServer2D::singleton();
        let world = region
            .as_ref()
            .map_or_else(|| ground.get_navigation_map(), |region| region.get_navigation_map());
        if server.map_get_iteration_id(world) == 0 {
            return false;
        }
        let [start, exit] =
            [map.start(), map.exit()].map(|cell| Self::cell_to_global(ground, cell));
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

fn tile_has_navigation(layer: &Gd<TileMapLayer>, cell: Cell) -> bool {
    let layers = layer.get_tile_set().map_or(0, |tile_set| tile_set.get_navigation_layers_count());
    let data = || layer.get_cell_tile_data(Tiles::lattice(layer).to_layer(cell).to_engine());
    let has_polygon = |index| data().and_then(|data| data.get_navigation_polygon(index)).is_some();
    layer.is_navigation_enabled() && (0..layers).any(has_polygon)
}
