//! A piece's scene in 2D.

use godot::classes::{CanvasItem, TileMapLayer, TileSet};
use godot::prelude::*;

use super::marker::Sign;
use super::marker_2d::DungeonMarker2D;
use super::space::{Space, UsedCell, is_wall_name};
use crate::convert;
use crate::paint::Tiles;

impl Space for Tiles {
    const ROOT: &str = "Node2D";

    fn transform(node: &Gd<Node>) -> Option<Transform3D> {
        Some(lift(node.clone().try_cast::<CanvasItem>().ok()?.get_transform()))
    }

    fn sign(node: &Gd<Node>) -> Option<Sign> {
        Some(node.clone().try_cast::<DungeonMarker2D>().ok()?.bind().sign())
    }

    fn cell_space(_: &Gd<TileMapLayer>, tile_set: Option<&Gd<TileSet>>) -> Transform3D {
        let mut probe = TileMapLayer::new_alloc();
        probe.set_tile_set(&tile_set.cloned().unwrap_or_else(TileSet::new_gd));
        let plane = Self::plane(&probe);
        probe.free();
        lift(plane)
    }

    fn used_cells(layer: &Gd<TileMapLayer>) -> Vec<UsedCell> {
        let Some(tile_set) = layer.get_tile_set() else { return Vec::new() };
        let lattice = Self::lattice(layer);
        let used = |at: Vector2i| UsedCell {
            at: Vector3i::new(at.x, 0, at.y),
            cell: lattice.to_map(convert::cell(at)),
            is_wall: terrain_at(layer, &tile_set, at)
                .is_some_and(|(set, id)| is_wall_name(&tile_set.get_terrain_name(set, id))),
        };
        layer.get_used_cells().iter_shared().map(used).collect()
    }
}

/// The terrain set and the terrain of a cell's tile, if it has them.
fn terrain_at(
    layer: &Gd<TileMapLayer>,
    tile_set: &Gd<TileSet>,
    at: Vector2i,
) -> Option<(i32, i32)> {
    let id = layer.get_cell_source_id(at);
    let source = tile_set.has_source(id).then(|| tile_set.get_source(id))??;
    // The engine logs an error when it is asked about a tile that was deleted.
    let data = source
        .has_tile(layer.get_cell_atlas_coords(at))
        .then(|| layer.get_cell_tile_data(at))??;
    Some((data.get_terrain_set(), data.get_terrain())).filter(|&(set, id)| set >= 0 && id >= 0)
}

fn lift(flat: Transform2D) -> Transform3D {
    let lift = |Vector2 { x, y }| Vector3::new(x, 0.0, y);
    Transform3D::from_cols(lift(flat.a), Vector3::UP, lift(flat.b), lift(flat.origin))
}

pub fn flatten(lifted: Transform3D) -> Transform2D {
    let flat = |vector: Vector3| Vector2::new(vector.x, vector.z);
    Transform2D::from_cols(
        flat(lifted.basis.col_a()),
        flat(lifted.basis.col_c()),
        flat(lifted.origin),
    )
}
