//! `DungeonDistanceField`: a view of the core's distance field.

use dungeon_core::map::EditedMap;
use dungeon_core::query::distance_field::DistanceField;
use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use crate::util::cell_list::CellList;
use crate::util::convert::{self, ToEngine};
use crate::util::log::logged;

/// Tells any number of monsters how to chase a goal, or how to flee from it.
///
/// Make a field with [method DungeonMap.make_distance_field] each time the player has moved.
///
/// ```gdscript
/// var field := map.make_distance_field([player_cell], closed_doors, 20)
/// for index in monster_cells.size():
///     var next := field.get_step_toward(monster_cells[index], monster_cells)
///     if next != player_cell:
///         monster_cells[index] = next
/// ```
///
/// A field never changes. After an edit of the level, make a new field from the new map.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonDistanceField {
    field: DistanceField<EditedMap>,
}

impl DungeonDistanceField {
    /// After an error, which is logged, the field reaches no cell.
    pub(super) fn make(
        map: &EditedMap,
        [goals, blocked]: [CellList; 2],
        max_distance: i64,
        diagonals: bool,
    ) -> Gd<Self> {
        let measure = || -> Result<_> {
            if max_distance < -1 {
                refuse!("max_distance is {max_distance}. Pass 0 or more, or -1 for no limit.");
            }
            let (goals, blocked) = (goals.read("goals")?, blocked.read("blocked")?);
            Ok(map.distance_field(&goals, &blocked, max_distance.try_into().ok(), diagonals))
        };
        let field = logged(measure().map_err(|error| error.within("make_distance_field()")));
        Gd::from_object(Self {
            field: field.unwrap_or_else(|| map.distance_field(&[], &[], None, false)),
        })
    }
}

#[godot_api]
impl DungeonDistanceField {
    /// Returns the cost of the cheapest way from `cell` to the nearest goal. A step costs 1, or the
    /// [member DungeonSurface.cost] of the cell that it enters.
    ///
    /// Returns -1 if `cell` is not walkable, has no way to a goal, or is beyond `max_distance`.
    #[func]
    fn get_distance(&self, cell: Vector2i) -> i32 {
        self.field.distance(convert::cell(cell)).unwrap_or(-1)
    }

    /// Returns the next cell of a cheapest way from `cell` to a goal. The last step enters the goal.
    /// Returns `cell` itself if it is a goal, or if its distance is -1.
    ///
    /// The step never enters a cell of `occupied`, which may contain `cell`. If the best cell is
    /// occupied, the step goes to another cell that is nearer to a goal. If there is none, the result
    /// is `cell`, so monsters queue up in a corridor.
    #[func]
    fn get_step_toward(
        &self,
        cell: Vector2i,
        #[opt(default = CellList::default())] occupied: CellList,
    ) -> Vector2i {
        step("get_step_toward()", cell, occupied, |at, list| self.field.step_toward(at, list))
    }

    /// Returns the next cell for a monster on `cell` that flees from the goals. A cornered monster
    /// runs past a goal if that leads to a much safer place, but it never steps on a goal. The step
    /// never enters a cell of `occupied`, which may contain `cell`.
    ///
    /// Returns `cell` itself if staying is best, or if the cell is `max_distance` or more from every
    /// goal. The first call on a field takes longer than making the field did. Later calls are fast.
    #[func]
    fn get_step_away(
        &self,
        cell: Vector2i,
        #[opt(default = CellList::default())] occupied: CellList,
    ) -> Vector2i {
        step("get_step_away()", cell, occupied, |at, list| self.field.step_away(at, list))
    }
}

fn step(
    method: &str,
    cell: Vector2i,
    occupied: CellList,
    next: impl FnOnce(Cell, &[Cell]) -> Cell,
) -> Vector2i {
    let occupied = logged(occupied.read("occupied").map_err(|error| error.within(method)));
    occupied.map_or(cell, |occupied| next(convert::cell(cell), &occupied).to_engine())
}
