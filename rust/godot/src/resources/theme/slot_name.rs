//! How the name of a terrain or an item is matched to a theme's brush.

use godot::builtin::GString;

/// The name of a terrain or item as a theme's slots are spelled: "Wall Corner" is `wall_corner`.
pub fn slot_name(name: &GString) -> String {
    name.to_string().trim().to_lowercase().replace([' ', '-'], "_")
}
