//! A theme's cell size, which a GridMap has only while it shows that theme.

use godot::classes::GridMap;
use godot::prelude::*;

use super::surface_art::set_if_other;

/// Metadata of a GridMap that has a theme's cell size: that size, and the user's own.
pub const REPLACED_CELL_SIZE: &str = "_dungeon_lent_cell_size";

/// The size that the user gave `grid`, even while a theme's size is in its place.
pub fn users_cell_size(grid: &GridMap) -> Vector3 {
    let replaced = grid.has_meta(REPLACED_CELL_SIZE).then(|| grid.get_meta(REPLACED_CELL_SIZE));
    let pair = replaced.and_then(|pair| pair.try_to::<PackedVector3Array>().ok());
    match pair.unwrap_or_default().as_slice() {
        &[lent, users] if lent == grid.get_cell_size() => users,
        _ => grid.get_cell_size(),
    }
}

/// With `None`, `grid` gets the user's size back.
pub fn replace_cell_size(grid: &mut Gd<GridMap>, size: Option<Vector3>) {
    let users = users_cell_size(grid);
    let size = size.unwrap_or(users);
    let pair = PackedVector3Array::from([size, users]).to_variant();
    grid.set_meta(REPLACED_CELL_SIZE, &if size == users { Variant::nil() } else { pair });
    set_if_other(grid, "cell_size", size);
}
