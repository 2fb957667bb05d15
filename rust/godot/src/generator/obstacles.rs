//! `get_obstacle_cells`: the floor cells that nobody can walk through.

use dungeon_core::Cell;
use godot::prelude::*;

use super::state::{Generator, with_state};
use super::{calls, request};

/// The cells of the theme's obstacles and of the props that are not gone, row by row.
pub fn cells<G: Generator>(this: &Gd<G>) -> Vec<Cell> {
    let Some(dungeon) = with_state(this, |state| state.dungeon()) else { return Vec::new() };
    let map = dungeon.map.bind().map.clone();
    let mut cells = map.obstacle_cells_without(&calls::gone_spawns(this));
    if let Some(level) = &dungeon.level {
        cells.extend(level.decoration_obstacles());
    } else if dungeon.is_baked
        // A baked level is started after `_ready`, where a script may already ask.
        && let Some(output) = request::for_baked(this, map.clone()).ok().and_then(|it| it.output)
    {
        cells.extend(output.decoration_obstacles(&map));
    }
    cells.retain(|&cell| map.is_walkable(cell));
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}
