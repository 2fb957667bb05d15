//! The members of `DungeonMap` that tell what lies on its cells.

use dungeon_core::map::CellReader;
use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use crate::util::convert;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns the id of the surface on `cell`, such as `&"water"`. The id is empty if the cell has no
    /// surface. See [DungeonSurface].
    ///
    /// ```gdscript
    /// if map.get_surface(generator.global_to_cell(player.global_position)) == &"shallows":
    ///     player.speed = 0.5
    /// ```
    #[func]
    fn get_surface(&self, cell: Vector2i) -> StringName {
        self.flat()
            .surface(convert::cell(cell))
            .map(|it| StringName::from(&it.id))
            .unwrap_or_default()
    }

    /// Returns every cell that has the surface `id`, row by row. The array is empty if no cell has it.
    #[func]
    fn get_surface_cells(&self, id: StringName) -> Array<Vector2i> {
        convert::cells(self.flat().whole().surfaces().cells_of(&id.to_string()))
    }

    /// Returns `true` if `cell` has neither floor nor a surface. Water is not walkable and its kind is
    /// [constant CELL_SOLID], but it is not rock. Every cell outside the map is rock.
    #[func]
    fn is_rock(&self, cell: Vector2i) -> bool {
        self.flat().is_rock(convert::cell(cell))
    }

    /// Returns `true` if `cell` is rock, or has a surface such as grass, whose
    /// [member DungeonSurface.blocks_sight] is on.
    #[func]
    fn blocks_sight(&self, cell: Vector2i) -> bool {
        self.flat().blocks_sight(convert::cell(cell))
    }
}
