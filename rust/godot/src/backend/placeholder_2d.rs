use godot::classes::ThemeDb;
use godot::prelude::*;

use super::placeholder::PlaceholderLook;

/// A placeholder is drawn at this size and scaled, so that its letter stays sharp on small tiles.
const DRAWN_CELL: f32 = 64.0;
const OUTLINE: Color = Color::from_rgb(0.06, 0.06, 0.09);

/// Shows where a spawn is in a 2D level, until you give the spawn a scene.
///
/// A [DungeonGenerator2D] creates this node for each spawn that has no
/// [member DungeonSpawnEntry.scene_2d]. The node is a coloured shape without collision. If the
/// legend of [DungeonDrawnLayout] has a character for the spawn's kind, the shape shows that
/// character.
///
/// ```gdscript
/// if generator.get_spawn_node(index) is DungeonPlaceholder2D:
///     print("Spawn ", index, " has no scene yet.")
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct DungeonPlaceholder2D {
    /// The width of one map cell, in pixels. The placeholder is scaled to match.
    #[export(range = (1.0, 256.0, 1.0, or_greater))]
    #[init(val = 16.0)]
    cell_size: f32,
    base: Base<Node2D>,
}

impl DungeonPlaceholder2D {
    pub fn with_cell_size(cell_size: f32) -> Gd<Self> {
        let mut node = Gd::from_init_fn(|base| Self { cell_size, base });
        // Above layers that come later in the tree.
        node.set_z_index(1);
        node.set_texture_filter(godot::classes::canvas_item::TextureFilter::LINEAR_WITH_MIPMAPS);
        node
    }
}

#[godot_api]
impl INode2D for DungeonPlaceholder2D {
    fn draw(&mut self) {
        let Some(look) = PlaceholderLook::of(&self.base()) else { return };
        let scale = Vector2::splat(self.cell_size / DRAWN_CELL);
        let mut canvas = self.base_mut();
        canvas.draw_set_transform_ex(Vector2::ZERO).scale(scale).done();
        let size = look.footprint * DRAWN_CELL;
        for (inset, color) in [(1.0, OUTLINE), (5.0, look.color)] {
            if look.is_barrier() {
                canvas.draw_rect(Rect2::new(-size / 2.0, size).grow(-inset), color);
            } else {
                canvas.draw_circle(Vector2::ZERO, size.x.min(size.y) / 2.0 - inset, color);
            }
        }

        let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
        let height = if look.label.len() > 1 { 36 } else { 46 };
        let width = font.get_string_size_ex(&look.label).font_size(height).done().x;
        let at = Vector2::new(-width / 2.0, height as f32 * 0.33);
        canvas
            .draw_string_outline_ex(&font, at, &look.label)
            .font_size(height)
            .size(12)
            .modulate(OUTLINE)
            .done();
        canvas.draw_string_ex(&font, at, &look.label).font_size(height).done();
    }
}
