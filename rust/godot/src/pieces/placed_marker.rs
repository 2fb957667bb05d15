//! What a marker knows once its piece is placed.

use godot::prelude::*;

/// Metadata of a marker in a placed piece: whether it is a connector that leads somewhere.
const IS_OPEN: &str = "_dungeon_is_open";

pub fn is_placed(marker: &Node) -> bool {
    marker.has_meta(IS_OPEN)
}

/// Whether `marker` is a connector of a placed piece that leads somewhere.
pub fn is_open(marker: &Node) -> bool {
    is_placed(marker) && marker.get_meta(IS_OPEN).booleanize()
}

/// Tells a marker that its piece was placed, and how.
pub fn set_placed(marker: &mut Gd<Node>, is_open: bool) {
    marker.set_meta(IS_OPEN, &is_open.to_variant());
    // Hides the engine's cross, which is of no use in a preview.
    marker.set("gizmo_extents", &0.0.to_variant());
    free_unused_child(marker);
}

/// Frees the child that does not match a placed marker. A saved scene cannot record that a node
/// of an instance is gone, so this runs again whenever the marker enters the tree.
pub fn free_unused_child(marker: &Gd<Node>) {
    if is_placed(marker) {
        marker.get_node_or_null(child_name(!is_open(marker))).into_iter().for_each(Gd::free);
    }
}

/// The child that an open or a closed connector keeps.
pub fn child_name(is_open: bool) -> &'static str {
    if is_open { "Open" } else { "Closed" }
}
