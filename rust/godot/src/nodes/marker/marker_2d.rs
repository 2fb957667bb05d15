use godot::classes::notify::CanvasItemNotification;
use godot::classes::{IMarker2D, Marker2D, ThemeDb};
use godot::prelude::*;

use super::gizmo::Gizmo;
use super::properties::marker_class;
use crate::backend::{MarkerData, Tiles, flatten};

/// The side of a built-in tile.
const DEFAULT_CELL: f32 = 16.0;
/// A gizmo is drawn at this size and scaled, so that its label stays sharp on small tiles.
const DRAWN_CELL: f32 = 64.0;

marker_class! {
    /// Marks a connector or a cell for a spawn, in the [member DungeonPiece.scene_2d] of a piece.
    ///
    /// A connector is a place where another piece can join. Put the marker on a wall cell next to a
    /// floor cell, or on a floor cell at the piece's edge. For a wide connector, put the marker on
    /// the top or left cell. The marker is drawn only in the editor.
    ///
    /// A connector's child named `Open` is kept only if another piece joins the connector. A child
    /// named `Closed` is kept only if the connector is closed with a wall. A script can also call
    /// [method is_open]:
    ///
    /// ```gdscript
    /// # In the script of a piece's scene:
    /// func _ready() -> void:
    ///     $Draught.emitting = $NorthDoor.is_open()
    /// ```
    DungeonMarker2D: Marker2D, IMarker2D, CanvasItemNotification {
        fn draw(&mut self) {
            let data = self.data();
            let mut canvas = self.base_mut().clone();
            // Finding the marker's cell reads every marker of the scene, this one included.
            let _readable = self.base_mut();
            if let Some(gizmo) = Gizmo::of::<Tiles>(&canvas.clone().upcast(), data, DEFAULT_CELL) {
                draw(&mut canvas, &gizmo);
            }
        }
    }
}

impl DungeonMarker2D {
    fn redraw(&mut self) {
        self.base_mut().queue_redraw();
    }
}

fn draw(canvas: &mut Gd<Marker2D>, gizmo: &Gizmo) {
    let shrink = Vector2::splat(1.0 / DRAWN_CELL);
    canvas.draw_set_transform_matrix(flatten(gizmo.to_marker).scaled_local(shrink));
    let area = Rect2::new(gizmo.area.position * DRAWN_CELL, gizmo.area.size * DRAWN_CELL);
    canvas.draw_rect(area, gizmo.color.with_alpha(0.45));
    canvas.draw_rect_ex(area.grow(-2.0), gizmo.color).filled(false).width(4.0).done();
    if let Some(arrow) = gizmo.arrow {
        canvas.draw_colored_polygon(&arrow.map(|corner| corner * DRAWN_CELL).into(), gizmo.color);
    }

    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
    let height = if gizmo.label.len() > 1 { 24 } else { 44 };
    let width = font.get_string_size_ex(&gizmo.label).font_size(height).done().x;
    let at = area.center() + Vector2::new(-width / 2.0, height as f32 * 0.35);
    canvas
        .draw_string_outline_ex(&font, at, &gizmo.label)
        .font_size(height)
        .size(12)
        .modulate(Color::BLACK)
        .done();
    canvas.draw_string_ex(&font, at, &gizmo.label).font_size(height).done();
}
