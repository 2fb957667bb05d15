//! A piece's scene in 3D.

use dungeon_core::Cell;
use godot::classes::{GridMap, MeshLibrary};
use godot::prelude::*;

use super::marker::Sign;
use super::marker_3d::DungeonMarker3D;
use super::space::{Space, UsedCell, is_wall_name};
use crate::paint::Meshes;

impl Space for Meshes {
    const ROOT: &str = "Node3D";

    fn transform(node: &Gd<Node>) -> Option<Transform3D> {
        Some(node.clone().try_cast::<Node3D>().ok()?.get_transform())
    }

    fn sign(node: &Gd<Node>) -> Option<Sign> {
        Some(node.clone().try_cast::<DungeonMarker3D>().ok()?.bind().sign())
    }

    fn cell_space(grid: &Gd<GridMap>, _: Option<&Gd<MeshLibrary>>) -> Transform3D {
        // A cell lies around its mesh's origin, even in a grid that is not centred.
        let size = grid.get_cell_size();
        let corner = grid.map_to_local(Vector3i::ZERO) - size / 2.0;
        Transform3D::new(Basis::from_scale(size), Vector3 { y: 0.0, ..corner })
    }

    fn used_cells(grid: &Gd<GridMap>) -> Vec<UsedCell> {
        let mut walls = Vec::new();
        if let Some(library) = grid.get_mesh_library() {
            walls = library.get_item_list().to_vec();
            walls.retain(|&item| is_wall_name(&library.get_item_name(item)));
        }
        let used = |at: Vector3i| UsedCell {
            at,
            cell: Cell::new(at.x, at.z),
            is_wall: walls.contains(&grid.get_cell_item(at)),
        };
        grid.get_used_cells().iter_shared().map(used).collect()
    }
}
