//! Asks a generator through its public methods, so that any class that has them will do.

use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use crate::resources::map::DungeonMap;
use crate::util::convert;

pub fn map_of(generator: &mut Gd<Node>) -> Result<Option<Gd<DungeonMap>>> {
    if !generator.has_method("get_map") {
        refuse!(
            "generator is a {}, which makes no maps. Set it to a DungeonGenerator2D or 3D.",
            generator.get_class()
        );
    }
    Ok(generator.call("get_map", &[]).try_to().ok())
}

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
