//! Where a followed node is on a generator's map.

use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use crate::util::convert;

/// The map cell that `follow` is on, if it is in the tree.
pub fn cell_of(follow: &Gd<Node>, generator: &mut Gd<Node>) -> Result<Option<Cell>> {
    let is_flat = follow.is_class("CanvasItem") && generator.is_class("CanvasItem");
    let is_spatial = follow.is_class("Node3D") && generator.is_class("Node3D");
    if !(is_flat || is_spatial) || !generator.has_method("global_to_cell") {
        refuse!(
            "follow is a {} and generator a {}. Follow a Node2D with a DungeonGenerator2D, \
             or a Node3D with a DungeonGenerator3D.",
            follow.get_class(),
            generator.get_class()
        );
    }
    if !follow.is_inside_tree() {
        return Ok(None);
    }
    let cell = generator.call("global_to_cell", &[follow.get("global_position")]);
    Ok(cell.try_to().ok().map(convert::cell))
}
