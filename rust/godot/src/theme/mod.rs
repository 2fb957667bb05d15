//! The resources that say how cells look.

mod brush_2d;
mod brush_3d;
mod decoration;
mod theme_2d;
mod theme_3d;
mod tile;

pub use theme_2d::DungeonTheme2D;
pub use theme_3d::DungeonTheme3D;

/// The most decoration rules of one theme. Each is tried on every cell.
const MAX_DECORATIONS: usize = 64;

/// The name of a terrain or item as a theme's slots are spelled: "Wall Corner" is `wall_corner`.
pub fn slot_name(name: &godot::builtin::GString) -> String {
    name.to_string().trim().to_lowercase().replace([' ', '-'], "_")
}
