use dungeon_core::Map;
use dungeon_core::map::Door;
use godot::prelude::*;

use crate::util::convert::{self, ToEngine};

/// Describes one doorway of a [DungeonMap]: where it is, and which two areas it joins.
///
/// A doorway is a straight line of door cells across a passage.
///
/// ```gdscript
/// for door in map.get_doors():
///     print(door.cells, " leads from area ", door.areas[0], " to ", door.areas[1])
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonMapDoor {
    /// The cells of this doorway, starting from the top left. A doorway in a wide passage has
    /// several cells.
    #[var(no_set)]
    cells: Array<Vector2i>,
    /// The direction through this doorway that leads away from the map's start, such as
    /// `Vector2i.RIGHT`. A secret door faces into its passage.
    #[var(no_set)]
    facing: Vector2i,
    /// The ids of the two areas that this doorway joins. Walking along [member facing] leads from
    /// the first area to the second.
    #[var(no_set)]
    areas: Array<i64>,
    /// If `true`, this is a secret door. Its [member cells] are [constant DungeonMap.CELL_WALL] until
    /// your game digs them. See [constant DungeonRole.ENTRANCE_SECRET].
    #[var(no_set)]
    is_secret: bool,
    /// The storey that this doorway is on. It is 0 on a map without storeys.
    #[var(no_set)]
    storey: i64,
}

impl DungeonMapDoor {
    pub fn wrap(map: &Map, door: Door) -> Gd<Self> {
        Gd::from_object(Self {
            storey: map.storey_of(door.rect.top_left()) as i64,
            cells: convert::cells(door.rect.cells().map(|cell| map.in_storey(cell))),
            facing: door.facing.to_engine(),
            areas: door.areas.iter().map(|id| i64::from(id.0)).collect(),
            is_secret: door.is_secret,
        })
    }
}
