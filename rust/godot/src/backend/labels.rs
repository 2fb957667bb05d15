//! Shows the names of rooms, locks and keys above a TileMapLayer or a GridMap.

use dungeon_core::Map;
use dungeon_core::debug::labels::Label as MapLabel;
use godot::builtin::Side;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::control::{GrowDirection, LayoutDirection, MouseFilter};
use godot::classes::node::AutoTranslateMode;
use godot::classes::{GridMap, Label, Label3D, TileMapLayer, canvas_item};
use godot::prelude::*;

use super::paint::PaintBackend;
use super::paint_2d::Tiles;
use super::paint_3d::Meshes;

/// Above the other overlays.
const Z_INDEX: i32 = 1002;
const RENDER_PRIORITY: i32 = 103;
/// Labels are drawn as if a cell had this many pixels, and then scaled.
const DRAWN_CELL: f32 = 24.0;
const OUTLINE: Color = Color::from_rgb(0.06, 0.06, 0.09);
const OUTLINE_SIZE: i32 = 10;

/// What differs between labels in 2D and in 3D.
pub trait LabelBackend: PaintBackend {
    /// A child for `ground` that shows `labels`.
    fn label_node(ground: &Gd<Self::Layer>, map: &Map, labels: &[MapLabel]) -> Gd<Node>;
}

/// The font's size and colour.
fn look(label: &MapLabel) -> (i32, Color) {
    if label.is_room { (34, Color::WHITE) } else { (26, Color::from_rgb(1.0, 0.85, 0.35)) }
}

impl LabelBackend for Tiles {
    fn label_node(ground: &Gd<TileMapLayer>, _: &Map, labels: &[MapLabel]) -> Gd<Node> {
        let plane = Self::plane(ground);
        let scale = plane.determinant().abs().sqrt() / DRAWN_CELL;
        let mut holder = Node2D::new_alloc();
        holder.set_scale(Vector2::splat(scale));
        holder.set_z_index(Z_INDEX);
        holder.set_texture_filter(canvas_item::TextureFilter::LINEAR);
        holder.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        for label in labels {
            let (font_size, color) = look(label);
            let mut node = Label::new_alloc();
            node.set_layout_direction(LayoutDirection::LTR);
            // From no size, a label grows evenly around its position.
            node.set_h_grow_direction(GrowDirection::BOTH);
            node.set_v_grow_direction(GrowDirection::BOTH);
            let at = plane * Vector2::from_array(label.at) / scale;
            for (side, offset) in
                [(Side::LEFT, at.x), (Side::RIGHT, at.x), (Side::TOP, at.y), (Side::BOTTOM, at.y)]
            {
                node.set_offset(side, offset);
            }
            node.set_text(&label.text);
            node.set_mouse_filter(MouseFilter::IGNORE);
            node.set_light_mask(0);
            node.add_theme_font_size_override("font_size", font_size);
            node.add_theme_color_override("font_color", color);
            node.add_theme_color_override("font_outline_color", OUTLINE);
            node.add_theme_constant_override("outline_size", OUTLINE_SIZE);
            holder.add_child(&node);
        }
        holder.upcast()
    }
}

impl LabelBackend for Meshes {
    fn label_node(ground: &Gd<GridMap>, map: &Map, labels: &[MapLabel]) -> Gd<Node> {
        let plane = Self::plane(ground, map);
        let mut holder = Node3D::new_alloc();
        holder.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        for label in labels {
            let (font_size, color) = look(label);
            let mut node = Label3D::new_alloc();
            node.set_position(plane * Vector3::new(label.at[0], label.at[1], 0.0));
            node.set_text(&label.text);
            node.set_font_size(font_size);
            node.set_modulate(color);
            node.set_outline_modulate(OUTLINE);
            node.set_outline_size(OUTLINE_SIZE);
            node.set_pixel_size(ground.get_cell_size().x / DRAWN_CELL);
            node.set_billboard_mode(BillboardMode::ENABLED);
            // Walls and ceilings would hide it.
            node.set("no_depth_test", &true.to_variant());
            node.set_render_priority(RENDER_PRIORITY);
            node.set_outline_render_priority(RENDER_PRIORITY - 1);
            holder.add_child(&node);
        }
        holder.upcast()
    }
}
