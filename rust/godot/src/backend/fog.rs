//! Drawing fog over a TileMapLayer or a GridMap.

use dungeon_core::map::EditedMap;
use dungeon_core::{Map, Result, refuse};
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::tile_set::TileShape;
use godot::classes::{
    CanvasItem, Control, GridMap, MeshInstance3D, Polygon2D, QuadMesh, RenderingServer,
    ShaderMaterial, TileMapLayer, VisualInstance3D,
};
use godot::prelude::*;

use super::paint_2d::{BUILT_IN_TILE, Tiles};
use super::paint_3d::{Meshes, global_transform};
use super::piece_2d::flatten;
use super::storeys::StoreyBackend;
use super::wall_overhang::wall_overhang;

/// How far the 2D fog reaches from the map's corner, in cells: well past the largest map.
const REACH: f32 = 4608.0;
/// Above a game's transparent meshes, and below the overlays.
const RENDER_PRIORITY: i32 = 90;

/// What differs between fog in 2D and in 3D.
pub trait FogBackend: StoreyBackend {
    const SHADER: &str;

    /// From a global position to a position in cells, as X and Y.
    fn to_cells(ground: &Gd<Self::Layer>) -> Result<Transform3D>;

    /// As [`Self::to_cells`], from the space of a world's floor.
    fn to_cells_of_floor(floor: Transform3D) -> Result<Transform3D>;

    /// Turns the Z of [`Self::to_cells`] for `first`, the ground of storey 0, into a height in storeys.
    fn to_storeys(first: &Gd<Self::Layer>, map: &Map) -> Transform3D;

    /// A node that covers all that the camera sees with `material`.
    fn fog_node(material: &Gd<ShaderMaterial>) -> Gd<Node>;

    /// Lays the fog on the level whose [`Self::to_cells`] is given.
    fn place_fog(node: &Gd<Node>, material: &mut Gd<ShaderMaterial>, to_cells: Transform3D);

    /// The offset in cells from the top of a wall's art to its cell. `pixels` is the height of that
    /// art above its cell, if the user has given it. The ground is the last of `layers`.
    fn overhang(layers: &[Gd<Self::Layer>], map: &EditedMap, pixels: Option<f32>) -> Vector2;

    /// The global position of a node in the tree, if it has one in this dimension.
    fn position_of(node: Gd<Node>) -> Option<Vector3>;

    /// Tells the renderer whether to draw `node` itself. No property of the node changes, so the game
    /// remains free to show and hide it.
    fn set_drawn(node: Gd<Node>, is_drawn: bool);
}

impl FogBackend for Tiles {
    const SHADER: &str = concat!(
        "shader_type canvas_item;\n",
        include_str!("shaders/fog.gdshaderinc"),
        include_str!("shaders/fog_2d.gdshaderinc")
    );

    fn to_cells(ground: &Gd<TileMapLayer>) -> Result<Transform3D> {
        let plane = match ground.get_tile_set().map(|tile_set| tile_set.get_tile_shape()) {
            None => Transform2D::IDENTITY.scaled(Vector2::splat(BUILT_IN_TILE)),
            Some(TileShape::SQUARE | TileShape::ISOMETRIC) => Self::plane(ground),
            Some(_) => refuse!(
                "the level's tiles are hexagons or half-offset squares, which fog cannot cover. \
                 Set the TileSet's tile_shape to Square or Isometric."
            ),
        };
        inverse_of_plane(ground.get_global_transform() * plane)
    }

    fn to_cells_of_floor(floor: Transform3D) -> Result<Transform3D> {
        inverse_of_plane(flatten(floor))
    }

    fn to_storeys(_: &Gd<TileMapLayer>, _: &Map) -> Transform3D {
        Transform3D::IDENTITY
    }

    fn fog_node(material: &Gd<ShaderMaterial>) -> Gd<Node> {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let mut node = Polygon2D::new_alloc();
        node.set_polygon(
            &corners
                .into_iter()
                .map(|(x, y)| Vector2::new(x, y) * REACH)
                .collect::<PackedVector2Array>(),
        );
        node.set_material(material);
        node.upcast()
    }

    fn place_fog(node: &Gd<Node>, _: &mut Gd<ShaderMaterial>, to_cells: Transform3D) {
        let Transform3D { basis, origin } = to_cells.affine_inverse();
        let [a, b, origin] =
            [basis.col_a(), basis.col_b(), origin].map(|it| Vector2::new(it.x, it.y));
        node.clone().cast::<Node2D>().set_global_transform(Transform2D::from_cols(a, b, origin));
    }

    fn overhang(layers: &[Gd<TileMapLayer>], map: &EditedMap, pixels: Option<f32>) -> Vector2 {
        let Some(ground) = layers.last().filter(|it| it.get_tile_set().is_some()) else {
            return Vector2::ZERO;
        };
        let pixels = pixels.unwrap_or_else(|| wall_overhang(layers, map));
        Self::plane(ground).affine_inverse().basis_xform(Vector2::new(0.0, pixels))
    }

    fn position_of(node: Gd<Node>) -> Option<Vector3> {
        let position = match node.try_cast::<Node2D>() {
            Ok(node) => node.get_global_position(),
            Err(node) => node.try_cast::<Control>().ok()?.get_global_rect().center(),
        };
        Some(raised(position))
    }

    fn set_drawn(node: Gd<Node>, is_drawn: bool) {
        if let Ok(item) = node.try_cast::<CanvasItem>() {
            let layers = if is_drawn { item.get_visibility_layer() } else { 0 };
            RenderingServer::singleton()
                .canvas_item_set_visibility_layer(item.get_canvas_item(), layers);
        }
    }
}

impl FogBackend for Meshes {
    const SHADER: &str = concat!(
        "shader_type spatial;\n",
        include_str!("shaders/fog.gdshaderinc"),
        include_str!("shaders/fog_3d.gdshaderinc")
    );

    fn to_cells(grid: &Gd<GridMap>) -> Result<Transform3D> {
        let [across, down] =
            [Vector3::RIGHT, Vector3::BACK].map(|axis| axis * grid.get_cell_size());
        let corner = grid.map_to_local(Vector3i::ZERO) - (across + down) / 2.0;
        let plane = Transform3D::from_cols(across, down, Vector3::DOWN, corner);
        inverse(global_transform(grid.clone().upcast()) * plane)
    }

    fn to_cells_of_floor(Transform3D { basis, origin }: Transform3D) -> Result<Transform3D> {
        inverse(Transform3D::from_cols(basis.col_a(), basis.col_c(), -basis.col_b(), origin))
    }

    fn to_storeys(first: &Gd<GridMap>, map: &Map) -> Transform3D {
        let level = first.get_parent().and_then(|it| it.try_cast().ok()).unwrap_or(first.clone());
        let rise = Self::storey_offset(&level, 1).abs().max(f32::EPSILON);
        let floor = Self::cell_to_local(&level, map, map.start()).y;
        let middle = (first.map_to_local(Vector3i::ZERO).y - floor) / rise;
        let flip = Basis::from_scale(Vector3::new(1.0, 1.0, -1.0 / rise));
        Transform3D::new(flip, Vector3::BACK * middle)
    }

    fn fog_node(material: &Gd<ShaderMaterial>) -> Gd<Node> {
        material.clone().set_render_priority(RENDER_PRIORITY);
        let mut quad = QuadMesh::new_gd();
        quad.set_size(Vector2::splat(2.0));
        let mut node = MeshInstance3D::new_alloc();
        node.set_mesh(&quad);
        node.set_material_override(material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_gi_mode(GiMode::DISABLED);
        // The shader puts the quad before the camera, wherever that is.
        node.set_custom_aabb(Aabb::new(Vector3::splat(-1e6), Vector3::splat(2e6)));
        node.set_ignore_occlusion_culling(true);
        node.upcast()
    }

    fn place_fog(_: &Gd<Node>, material: &mut Gd<ShaderMaterial>, to_cells: Transform3D) {
        material.set_shader_parameter("to_cells", &to_cells.to_variant());
    }

    /// A pixel's depth tells which cell it shows, however high that is.
    fn overhang(_: &[Gd<GridMap>], _: &EditedMap, _: Option<f32>) -> Vector2 {
        Vector2::ZERO
    }

    fn position_of(node: Gd<Node>) -> Option<Vector3> {
        Some(node.try_cast::<Node3D>().ok()?.get_global_position())
    }

    fn set_drawn(node: Gd<Node>, is_drawn: bool) {
        if let Ok(visual) = node.try_cast::<VisualInstance3D>() {
            let layers = if is_drawn { visual.get_layer_mask() } else { 0 };
            RenderingServer::singleton().instance_set_layer_mask(visual.get_instance(), layers);
        }
    }
}

fn raised(Vector2 { x, y }: Vector2) -> Vector3 {
    Vector3::new(x, y, 0.0)
}

fn inverse_of_plane(Transform2D { a, b, origin }: Transform2D) -> Result<Transform3D> {
    inverse(Transform3D::from_cols(raised(a), raised(b), Vector3::BACK, raised(origin)))
}

fn inverse(from_cells: Transform3D) -> Result<Transform3D> {
    if !from_cells.basis.determinant().is_normal() {
        refuse!("the level has a scale of zero. Give it another scale, or hide it.");
    }
    Ok(from_cells.affine_inverse())
}
