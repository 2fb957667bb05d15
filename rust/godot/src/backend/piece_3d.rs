//! A piece's scene in 3D.

use std::collections::{BTreeMap, HashMap};

use dungeon_core::tiling::{MeshContent, PieceCell};
use dungeon_core::{Cell, Rect, Result, refuse};
use godot::classes::{GridMap, MeshLibrary};
use godot::prelude::*;

use super::cell_size::users_cell_size;
use super::grid_lock::GridLock;
use super::paint_3d::{Meshes, global_transform};
use super::piece::{Heights, PieceBackend, UsedCell, is_wall_name};
use super::prefab_floor;
use crate::resources::piece::PieceData;
use crate::util::floor_height::floor_height;
use crate::util::item_shape;

impl PieceBackend for Meshes {
    type ContentReader = ();

    const ROOT: &str = "Node3D";
    const MARKER: &str = "DungeonMarker3D";
    const STYLE: &[&str] = &["visible", "collision_layer", "collision_mask", "physics_material"];
    const SHARED_STYLE: &[&str] = &["bake_navigation", "collision_priority"];
    const INHERITED_STYLE: &[&str] = &["visible"];
    const GRID_REMEDY: &str =
        "Set the same in both, giving the generator a grid_map if it has none.";

    fn scene_in(piece: &PieceData) -> Option<Gd<PackedScene>> {
        piece.scene_3d.clone()
    }

    fn transform(node: &Gd<Node>) -> Option<Transform3D> {
        Some(node.clone().try_cast::<Node3D>().ok()?.get_transform())
    }

    fn set_transform(node: &mut Gd<Node>, transform: Transform3D) {
        node.set("transform", &transform.to_variant());
    }

    fn global_transform(grid: &Gd<GridMap>) -> Transform3D {
        global_transform(grid.clone().upcast())
    }

    fn cell_space(grid: &Gd<GridMap>, _: Option<&Gd<MeshLibrary>>) -> Transform3D {
        // A cell lies around its mesh's origin, even in a grid that is not centred.
        let size = grid.get_cell_size();
        let corner = grid.map_to_local(Vector3i::ZERO) - size / 2.0;
        Transform3D::new(Basis::from_scale(size), Vector3 { y: 0.0, ..corner })
    }

    fn used_cells(grid: &Gd<GridMap>) -> Vec<UsedCell> {
        let library = grid.get_mesh_library().map(|own| (own.get_item_list(), own));
        let mut walls = HashMap::new();
        let used = |&[xy, z, content]: &[i32; 3]| {
            let at = Vector3i::new((xy as i16).into(), xy >> 16, (z as i16).into());
            let item = content & 0xffff;
            let is_wall = *walls.entry(item).or_insert_with(|| {
                let library = library.as_ref().filter(|(items, _)| items.contains(item));
                library.is_some_and(|(_, library)| is_wall_name(&library.get_item_name(item)))
            });
            UsedCell { at, cell: Cell::new(at.x, at.z), content: content as u64, is_wall }
        };
        Self::packed_cells(grid).as_slice().as_chunks().0.iter().map(used).collect()
    }

    fn grid(grid: &Gd<GridMap>, _: &Gd<MeshLibrary>) -> Vec<(&'static str, Variant)> {
        let names = ["cell_size", "cell_center_x", "cell_center_y", "cell_center_z", "cell_scale"];
        names.map(|name| (name, grid.get(name))).into()
    }

    fn cell_size(ground: &Gd<GridMap>, of_theme: Option<Vector3>) -> Option<Vector3> {
        Some(of_theme.unwrap_or(users_cell_size(ground)))
    }

    fn check_turning(piece: &PieceData, size: Option<Vector3>, _: &Gd<MeshLibrary>) -> Result<()> {
        let size = size.unwrap_or_default();
        if piece.can_mirror {
            refuse!(
                "a GridMap cannot mirror. Turn can_mirror off, and add a mirrored copy as a piece."
            );
        }
        if piece.can_rotate && size.x != size.z {
            refuse!(
                "cells of cell_size {size} cannot turn. Turn can_rotate off, or make X and Z equal."
            );
        }
        Ok(())
    }

    fn content((): &mut (), grid: &Gd<GridMap>, at: Vector3i) -> Result<MeshContent> {
        let (item, orientation) = (grid.get_cell_item(at), grid.get_cell_item_orientation(at));
        Ok(MeshContent { item: item as u16, orientation: orientation as u8 })
    }

    fn layer_heights(grid: &Gd<GridMap>, cells: &[PieceCell<MeshContent>]) -> Heights {
        let (mut of_items, mut lowest) = (HashMap::new(), BTreeMap::new());
        for &PieceCell { cell, level, content: MeshContent { item, .. }, .. } in cells {
            let own = of_items
                .entry(item)
                .or_insert_with(|| floor_height(&*grid.get_mesh_library()?, item.into()));
            let Some(own) = *own else { continue };
            let height = grid.map_to_local(Vector3i::UP * level).y + own * grid.get_cell_scale();
            lowest.entry(cell).and_modify(|it| *it = height.min(*it)).or_insert(height);
        }
        lowest.into_iter().collect()
    }

    fn height_sources(grid: &Gd<GridMap>) -> Vec<Gd<Resource>> {
        let Some(library) = grid.get_mesh_library() else { return Vec::new() };
        let of_item = |&item: &i32| {
            let shapes = item_shape::shapes(&library, item as u16).into_iter();
            shapes
                .map(|(shape, _)| shape.upcast())
                .chain(library.get_item_mesh(item).map(Gd::upcast))
        };
        library.get_item_list().as_slice().iter().flat_map(of_item).collect()
    }

    fn prefab_heights(root: &Gd<Node>, cell_space: Transform3D, cells: Rect) -> Heights {
        prefab_floor::heights(root, cell_space, cells)
    }

    fn write(grid: &mut Gd<GridMap>, cells: &[PieceCell<MeshContent>]) {
        let _lock = GridLock::take();
        grid.clear();
        Self::add_piece_cells(grid, cells);
    }

    fn erase_piece_cells(grid: &mut Gd<GridMap>, cells: &[PieceCell<MeshContent>]) {
        for PieceCell { cell, level, .. } in cells {
            grid.set_cell_item(Vector3i::new(cell.x, *level, cell.y), GridMap::INVALID_CELL_ITEM);
        }
    }

    fn add_piece_cells(grid: &mut Gd<GridMap>, cells: &[PieceCell<MeshContent>]) {
        for PieceCell { cell, level, content, .. } in cells {
            grid.set_cell_item_ex(Vector3i::new(cell.x, *level, cell.y), content.item.into())
                .orientation(content.orientation.into())
                .done();
        }
    }
}
