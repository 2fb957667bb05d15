//! The members of `DungeonMap` for a chunk of a world.

use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use crate::util::convert;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns the floor cells on the border of a chunk's map that lead into the next chunk, row by row.
    /// Cells that were dug are not listed. The array is empty for a map that is not a chunk of a
    /// [DungeonWorld2D] or a [DungeonWorld3D].
    #[func]
    fn get_openings(&self) -> Array<Vector2i> {
        convert::cells(
            self.map.original().chunk().into_iter().flat_map(|it| it.openings.iter().copied()),
        )
    }
}
