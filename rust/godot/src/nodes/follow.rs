//! Where a followed node is on the map of a generator or a world.

use dungeon_core::map::Stack;
use dungeon_core::{Cell, Map, Result, refuse};
use godot::prelude::*;

use crate::util::convert;

/// The cell that `follow` is on, if it is in the tree. `map` is the level's, and `None` in a world.
/// With storeys, the result is a cell of the sheet.
pub fn cell_of(
    follow: &Gd<Node>,
    generator: &mut Gd<Node>,
    map: Option<&Map>,
) -> Result<Option<Cell>> {
    let is_flat = follow.is_class("CanvasItem") && generator.is_class("CanvasItem");
    let is_spatial = follow.is_class("Node3D") && generator.is_class("Node3D");
    if !(is_flat || is_spatial) || !generator.has_method("global_to_cell") {
        refuse!(
            "follow is a {} and generator a {}. Follow a Node2D with a 2D generator or world, \
             or a Node3D with a 3D one.",
            follow.get_class(),
            generator.get_class()
        );
    }
    if !follow.is_inside_tree() {
        return Ok(None);
    }
    let position = [follow.get("global_position")];
    let cell = generator.call("global_to_cell", &position).try_to().ok().map(convert::cell);
    let Some(map) =
        map.filter(|it| it.stack().is_some() && generator.has_method("global_to_storey"))
    else {
        return Ok(cell);
    };
    let storey = generator.call("global_to_storey", &position).try_to::<u32>().unwrap_or(0);
    Ok(cell.map(|cell| on_sheet(map, cell, storey as usize)))
}

/// Where `cell` of `storey` lies on `map`. A cell beyond the storey's top or bottom counts as one of
/// its border, so that it is never taken for a cell of another storey.
pub fn on_sheet(map: &Map, cell: Cell, storey: usize) -> Cell {
    let in_storey = |stack: &Stack| Cell::new(cell.x, cell.y.clamp(0, stack.rows - 1));
    map.stack().map_or(cell, |stack| stack.on_sheet(in_storey(stack), storey))
}
