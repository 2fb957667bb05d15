//! The members of `DungeonMap` that tell what can be seen from a cell.

use dungeon_core::query::sight::can_see;
use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use crate::util::cell_array::cell_array;
use crate::util::cell_list::CellList;
use crate::util::convert;
use crate::util::log::logged;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns each cell that is seen from the cell `from`, including `from` itself. A cell is in
    /// range if dx² + dy² ≤ `radius` × (`radius` + 1).
    ///
    /// Rock, grass and the cells of `blocked`, such as closed doors, hide what is behind them. They
    /// are themselves seen. Sight does not pass between two of them that touch at a corner. Sight is
    /// symmetric: if one floor cell sees another, the other sees it too.
    ///
    /// ```gdscript
    /// for cell in map.get_visible_cells(player_cell, 8, closed_doors):
    ///     explored[cell] = true
    /// ```
    ///
    /// The array is empty if `from` is rock or outside the map. A negative `radius` is an error. The
    /// time taken does not depend on the size of the map.
    #[func]
    fn get_visible_cells(
        &self,
        from: Vector2i,
        radius: i64,
        #[opt(default = CellList::default())] blocked: CellList,
    ) -> Array<Vector2i> {
        let cells = self.visible_cells(convert::cell(from), radius, blocked);
        cell_array(
            &logged(cells.map_err(|it| it.within("get_visible_cells()"))).unwrap_or_default(),
        )
    }

    /// Returns `true` if the cell `to` is seen from the cell `from`, at any distance. The rules are
    /// those of [method get_visible_cells], and the two methods always agree.
    ///
    /// ```gdscript
    /// if enemy_cell.distance_to(player_cell) < 8 and map.can_see(enemy_cell, player_cell):
    ///     wake_up()
    /// ```
    #[func]
    fn can_see(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = CellList::default())] blocked: CellList,
    ) -> bool {
        logged(blocked.read("blocked").map_err(|error| error.within("can_see()")))
            .is_some_and(|it| can_see(self.flat(), convert::cell(from), convert::cell(to), &it))
    }
}

impl DungeonMap {
    fn visible_cells(&self, from: Cell, radius: i64, blocked: CellList) -> Result<Vec<Cell>> {
        let Ok(radius) = radius.try_into() else {
            refuse!("radius is {radius}. Pass 0 or more.");
        };
        Ok(self.flat().visible_cells(from, radius, &blocked.read("blocked")?))
    }
}
