//! What differs between an endless world in 2D and in 3D.
//!
//! Positions are 3D in both, with the 2D plane as X and Z.

use dungeon_core::{Result, refuse};
use godot::classes::tile_set::TileShape;
use godot::classes::{CanvasItem, GridMap, TileMapLayer, Viewport};
use godot::prelude::*;

use super::dimension::Backend;
use super::navigation_3d::FloorPlanes;
use super::paint::FittedArt;
use super::paint_2d::Tiles;
use super::paint_3d::{Meshes, global_transform};
use super::piece::PieceBackend;
use super::piece_2d::{flatten, lift};
use crate::util::floor_height::floor_height;

pub trait WorldBackend: Backend {
    /// What all themes of a world must agree on.
    const GRID_SETTINGS: &str;

    /// From positions in cells to the top of the floor, in a layer like `model` that shows `theme`.
    fn floor_space(model: &Gd<Self::Layer>, theme: &FittedArt<Self>) -> Result<Transform3D>;

    /// That space, for navigation meshes.
    fn plane_of(floor_space: Transform3D) -> Self::Plane;

    fn camera(viewport: &Gd<Viewport>) -> Option<Gd<Node>>;

    /// A position as scripts know it.
    fn position(position: Vector3) -> Variant;
}

impl WorldBackend for Tiles {
    const GRID_SETTINGS: &str = "tile_size and tile_shape";

    fn floor_space(model: &Gd<TileMapLayer>, theme: &FittedArt<Self>) -> Result<Transform3D> {
        let tile_set = &theme.libraries[0];
        if ![TileShape::SQUARE, TileShape::ISOMETRIC].contains(&tile_set.get_tile_shape()) {
            refuse!("A world needs a square or isometric TileSet. Change tile_shape.");
        }
        Ok(Self::cell_space(model, Some(tile_set)))
    }

    fn plane_of(floor_space: Transform3D) -> Transform2D {
        flatten(floor_space)
    }

    fn camera(viewport: &Gd<Viewport>) -> Option<Gd<Node>> {
        viewport.get_camera_2d().map(Gd::upcast)
    }

    fn position(position: Vector3) -> Variant {
        Vector2::new(position.x, position.z).to_variant()
    }
}

impl WorldBackend for Meshes {
    const GRID_SETTINGS: &str = "cell_size and wall_placement";

    fn floor_space(model: &Gd<GridMap>, theme: &FittedArt<Self>) -> Result<Transform3D> {
        let art = &theme.art;
        let brushes = [&art.floor, &art.floor_kit.open, &art.floor_kit.corridor];
        let mut items = brushes.into_iter().flatten().flat_map(|brush| brush.item_ids());
        let top = items.find_map(|item| floor_height(&theme.libraries[0], item.into()));
        let middle = model.map_to_local(Vector3i::ZERO).y;
        let height = top.map_or(0.0, |top| middle + top * model.get_cell_scale());
        Ok(Self::cell_space(model, None).translated(Vector3::UP * height))
    }

    fn plane_of(Transform3D { basis, origin }: Transform3D) -> FloorPlanes {
        FloorPlanes::flat(Transform3D::from_cols(
            basis.col_a(),
            basis.col_c(),
            Vector3::DOWN,
            origin,
        ))
    }

    fn camera(viewport: &Gd<Viewport>) -> Option<Gd<Node>> {
        viewport.get_camera_3d().map(Gd::upcast)
    }

    fn position(position: Vector3) -> Variant {
        position.to_variant()
    }
}

/// The global transform of a 2D or 3D node, in the tree or not.
pub fn transform_of(node: &Gd<Node>) -> Option<Transform3D> {
    match node.clone().try_cast::<CanvasItem>() {
        Ok(item) => Some(lift(item.get_global_transform())),
        Err(node) => node.try_cast().ok().map(global_transform),
    }
}

/// Puts a 2D or 3D node at a global position at once: nothing glides there.
pub fn jump_to(node: &Gd<Node>, position: Vector3) {
    let mut node = node.clone();
    if node.is_class("CanvasItem") {
        node.set("global_position", &Tiles::position(position));
    } else {
        let property = if node.is_inside_tree() { "global_position" } else { "position" };
        node.set(property, &position.to_variant());
    }
    if node.is_instance_valid() && node.is_inside_tree() {
        node.reset_physics_interpolation();
        node.propagate_call("reset_smoothing");
    }
}
