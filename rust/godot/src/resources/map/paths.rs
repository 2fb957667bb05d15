//! The members of `DungeonMap` that find ways across it.

use dungeon_core::CellKind;
use dungeon_core::base::grid::BitGrid;
use godot::builtin::AnyArray;
use godot::classes::AStarGrid2D;
use godot::classes::a_star_grid_2d::{DiagonalMode, Heuristic};
use godot::global::push_error;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use crate::util::convert::{self, ToEngine};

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
        #[opt(default = CellList(Some(Vec::new())))] blocked: CellList,
    ) -> Array<Vector2i> {
        let Some(blocked) = blocked.0 else {
            let message =
                "find_path(): blocked holds something that is no cell. Pass Vector2i only.";
            push_error(&[message.to_variant()]);
            return Array::new();
        };
        let blocked: Vec<_> = blocked.into_iter().map(convert::cell).collect();
        convert::cells(self.map.find_path(convert::cell(from), convert::cell(to), &blocked))
    }

    /// Returns a new [AStarGrid2D] for this map. Use it when paths need weights or diagonal steps.
    /// The grid's point ids are map cells, and every cell that is not walkable is solid. A cell with a
    /// surface has [member DungeonSurface.cost] as its weight scale. Diagonal steps are off until you change [member AStarGrid2D.diagonal_mode].
    #[func]
    fn make_astar_grid(&self) -> Gd<AStarGrid2D> {
        let mut grid = AStarGrid2D::new_gd();
        grid.set_region(self.map.cells().bounds().to_engine());
        grid.set_diagonal_mode(DiagonalMode::NEVER);
        grid.set_default_compute_heuristic(Heuristic::MANHATTAN);
        grid.set_default_estimate_heuristic(Heuristic::MANHATTAN);
        grid.update();
        for run in BitGrid::of(self.map.cells(), CellKind::is_walkable).inverted().runs() {
            grid.fill_solid_region(run.rect().to_engine());
        }
        for (cell, surface) in self.map.surfaces().iter().filter(|(_, it)| it.cost != 1) {
            grid.set_point_weight_scale(cell.to_engine(), surface.cost as f32);
        }
        grid
    }
}

/// An `Array[Vector2i]` parameter that also takes an untyped array, as the engine's own do. It is
/// none if the array holds anything else.
#[derive(Clone, Debug)]
pub struct CellList(Option<Vec<Vector2i>>);

impl GodotConvert for CellList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Vector2i>::godot_shape()
    }
}

impl FromGodot for CellList {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array.iter_shared().map(|element| element.try_to().ok()).collect()))
    }
}

impl ToGodot for CellList {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        let cells: Array<Vector2i> = self.0.iter().flatten().copied().collect();
        cells.into_read_only().upcast_any_array()
    }
}

// SAFETY: a default argument must share nothing that can change. This is plain data, a clone is a
// copy, and the array that the engine gets is read-only.
unsafe impl GodotImmutable for CellList {}
