//! `get_obstacle_cells`: the floor cells that nobody can walk through.

use dungeon_core::Cell;
use dungeon_core::map::CellReader;
use godot::prelude::*;

use super::state::{Generator, with_state};
use super::{calls, request, storeys};

/// The cells of the theme's obstacles and of the props that are not gone on one storey, row by row.
pub fn cells<G: Generator>(this: &Gd<G>, storey: i64) -> Vec<Cell> {
    let Some(dungeon) = with_state(this, |state| state.dungeon()) else { return Vec::new() };
    let Some(map) = storeys::logged_map_of(this, "get_obstacle_cells", storey) else {
        return Vec::new();
    };
    let mut cells = Vec::new();
    if let Some(level) = &dungeon.level {
        cells.extend(level.storey(storey as usize).decoration_obstacles());
    } else if dungeon.is_baked
        // A baked level is started after `_ready`, where a script may already ask.
        && let Some(output) = request::for_baked(this, map.level().clone()).ok().and_then(|it| it.output)
    {
        cells.extend(output.decoration_obstacles(map.original()));
    }
    cells.retain(|&cell| !map.was_edited(cell));
    cells.extend(map.original().obstacle_cells_without(&calls::gone_spawns(this)));
    cells.retain(|&cell| map.is_walkable(cell));
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}
