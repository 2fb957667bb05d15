use dungeon_core::map::Door;
use godot::prelude::*;

use crate::convert::{self, ToEngine};

/// A doorway of a [DungeonMap]: a row of door cells across a passage.
///
/// ```gdscript
/// for door in map.get_doors():
///     print(door.cells, " leads from area ", door.areas[0], " to ", door.areas[1])
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonMapDoor {
    /// Its cells, from the top left. A wide passage has several.
    #[var(no_set)]
    cells: Array<Vector2i>,
    /// The step through it that leads away from the start, such as `Vector2i.RIGHT`.
    #[var(no_set)]
    facing: Vector2i,
    /// The ids of the two areas behind and in front of it, going along [member facing].
    #[var(no_set)]
    areas: Array<i64>,
}

impl DungeonMapDoor {
    pub fn wrap(door: Door) -> Gd<Self> {
        Gd::from_object(Self {
            cells: convert::cells(door.rect.cells()),
            facing: door.facing.to_engine(),
            areas: door.areas.iter().map(|id| i64::from(id.0)).collect(),
        })
    }
}
