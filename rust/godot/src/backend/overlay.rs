//! Shows an overlay's picture above a TileMapLayer or a GridMap.

use dungeon_core::Map;
use dungeon_core::debug::overlay::{Bar, OverlayPicture};
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, TextureFilter, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, GridMap, Image, ImageTexture, MeshInstance2D, MeshInstance3D, StandardMaterial3D,
    Texture2D, TileMapLayer, canvas_item,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

use super::labels::LabelBackend;
use super::paint_2d::Tiles;
use super::paint_3d::Meshes;

/// Above spawns and most of a game, and below the engine's limit.
const Z_INDEX: i32 = 1000;

/// What differs between overlays in 2D and in 3D.
pub trait OverlayBackend: LabelBackend {
    /// A child for `ground` that draws `mesh`, whose X and Y count cells, over everything with a
    /// lower `order`.
    fn overlay_node(
        ground: &Gd<Self::Layer>,
        map: &Map,
        mesh: &Gd<ArrayMesh>,
        texture: Option<&Gd<Texture2D>>,
        order: i32,
    ) -> Gd<Node>;
}

/// The children for `ground` that show `picture`.
pub fn overlay_nodes<B: OverlayBackend>(
    ground: &Gd<B::Layer>,
    map: &Map,
    picture: &OverlayPicture,
) -> Vec<Gd<Node>> {
    let size = map.size();
    let tint = picture.tint.as_ref().and_then(|tint| {
        let pixels = tint.values().as_flattened().into();
        let image =
            Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels)?;
        let whole =
            Bar { from: [0.0; 2], to: [size.width as f32, size.height as f32], color: [255; 4] };
        let texture = ImageTexture::create_from_image(&image)?.upcast();
        Some(B::overlay_node(ground, map, &mesh_of(&[whole]), Some(&texture), 0))
    });
    let bars = (!picture.bars.is_empty())
        .then(|| B::overlay_node(ground, map, &mesh_of(&picture.bars), None, 1));
    tint.into_iter().chain(bars).collect()
}

fn mesh_of(bars: &[Bar]) -> Gd<ArrayMesh> {
    const CORNERS: [[usize; 2]; 6] = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
    let vertices = || bars.iter().flat_map(|bar| CORNERS.map(|corner| (bar, corner)));
    let positions: PackedVector3Array = vertices()
        .map(|(bar, [x, y])| Vector3::new([bar.from, bar.to][x][0], [bar.from, bar.to][y][1], 0.0))
        .collect();
    let colors: PackedColorArray = vertices()
        .map(|(&Bar { color: [r, g, b, a], .. }, _)| Color::from_rgba8(r, g, b, a))
        .collect();
    let uvs: PackedVector2Array =
        vertices().map(|(_, [x, y])| Vector2::new(x as f32, y as f32)).collect();

    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &positions.to_variant());
    arrays.set(ArrayType::COLOR.to_index(), &colors.to_variant());
    arrays.set(ArrayType::TEX_UV.to_index(), &uvs.to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}

impl OverlayBackend for Tiles {
    fn overlay_node(
        ground: &Gd<TileMapLayer>,
        _: &Map,
        mesh: &Gd<ArrayMesh>,
        texture: Option<&Gd<Texture2D>>,
        order: i32,
    ) -> Gd<Node> {
        let mut node = MeshInstance2D::new_alloc();
        node.set_mesh(mesh);
        node.set_texture(texture);
        node.set_texture_filter(canvas_item::TextureFilter::NEAREST);
        node.set_light_mask(0);
        node.set_z_index(Z_INDEX + order);
        node.set_transform(Self::plane(ground));
        node.upcast()
    }
}

impl OverlayBackend for Meshes {
    fn overlay_node(
        ground: &Gd<GridMap>,
        map: &Map,
        mesh: &Gd<ArrayMesh>,
        texture: Option<&Gd<Texture2D>>,
        order: i32,
    ) -> Gd<Node> {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        material.set_texture_filter(TextureFilter::NEAREST);
        material.set_render_priority(100 + order);
        material.set("albedo_texture", &texture.cloned().to_variant());
        // Walls and ceilings would hide most of it.
        for flag in [
            Flags::DISABLE_DEPTH_TEST,
            Flags::ALBEDO_FROM_VERTEX_COLOR,
            Flags::SRGB_VERTEX_COLOR,
            Flags::DISABLE_FOG,
        ] {
            material.set_flag(flag, true);
        }
        let mut node = MeshInstance3D::new_alloc();
        node.set_mesh(mesh);
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_transform(Self::plane(ground, map));
        node.upcast()
    }
}
