//! The members of `DungeonMap` that find ways across it.

use dungeon_core::CellKind;
use dungeon_core::base::grid::BitGrid;
use godot::classes::AStarGrid2D;
use godot::classes::a_star_grid_2d::{DiagonalMode, Heuristic};
use godot::prelude::*;

use super::distance_field::DungeonDistanceField;
use super::dungeon_map::DungeonMap;
use crate::util::cell_list::CellList;
use crate::util::convert::{self, ToEngine};
use crate::util::log::logged;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns a shortest path of cells, including `from` and `to`. The path steps up, down, left
    /// and right. The array is empty if there is no path.
    ///
    /// The path never enters a cell of `blocked`. `blocked` may contain `from`, so all enemies can
    /// share one array. Spawns and decoration do not block the path unless you add their cells to
    /// `blocked`. The generator's `get_obstacle_cells()` returns the cells of all obstacles.
    ///
    /// ```gdscript
    /// var path := map.find_path(enemy_cell, player_cell, cells_of_all_enemies)
    /// if path.size() > 1:
    ///     enemy_cell = path[1]
    /// ```
    ///
    /// The time taken depends on the number of cells searched, not on the size of the map.
    #[func]
    fn find_path(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = CellList::default())] blocked: CellList,
    ) -> Array<Vector2i> {
        let blocked = blocked.read("blocked").map_err(|error| error.within("find_path()"));
        let Some(blocked) = logged(blocked) else { return Array::new() };
        convert::cells(self.flat().find_path(convert::cell(from), convert::cell(to), &blocked))
    }

    /// Returns a [DungeonDistanceField], which knows the way from every cell to the nearest of `goals`.
    /// One field serves every monster. A goal that is not walkable is left out.
    ///
    /// A way never enters a cell of `blocked`, unless that cell is a goal. But it may begin on one, so
    /// a monster whose own cell is blocked still gets a step.
    ///
    /// The field ends at `max_distance`, and its time then does not depend on the size of the map. Use
    /// -1 for no limit. With `diagonals`, a diagonal step costs as much as a straight one. It is allowed
    /// only if both cells beside it are walkable.
    ///
    /// ```gdscript
    /// var field := map.make_distance_field([player_cell], closed_doors, 20)
    /// monster_cell = field.get_step_toward(monster_cell)
    /// ```
    #[func]
    fn make_distance_field(
        &self,
        goals: CellList,
        #[opt(default = CellList::default())] blocked: CellList,
        #[opt(default = -1)] max_distance: i64,
        #[opt(default = false)] diagonals: bool,
    ) -> Gd<DungeonDistanceField> {
        DungeonDistanceField::make(self.flat(), [goals, blocked], max_distance, diagonals)
    }

    /// Returns a new [AStarGrid2D] for this map. Use it when paths need weights or diagonal steps.
    /// The grid's point ids are map cells, and every cell that is not walkable is solid. A cell with a
    /// surface has [member DungeonSurface.cost] as its weight scale. Diagonal steps are off until you change [member AStarGrid2D.diagonal_mode].
    #[func]
    fn make_astar_grid(&self) -> Gd<AStarGrid2D> {
        let mut grid = AStarGrid2D::new_gd();
        grid.set_region(self.flat().whole().cells().bounds().to_engine());
        grid.set_diagonal_mode(DiagonalMode::NEVER);
        grid.set_default_compute_heuristic(Heuristic::MANHATTAN);
        grid.set_default_estimate_heuristic(Heuristic::MANHATTAN);
        grid.update();
        for run in BitGrid::of(self.flat().whole().cells(), CellKind::is_walkable).inverted().runs()
        {
            grid.fill_solid_region(run.rect().to_engine());
        }
        for (cell, surface) in self.flat().whole().surfaces().iter().filter(|(_, it)| it.cost != 1)
        {
            grid.set_point_weight_scale(cell.to_engine(), surface.cost as f32);
        }
        grid
    }
}
