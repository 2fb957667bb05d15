use dungeon_core::Map;
use godot::prelude::*;

use crate::convert::ToEngine;

/// One thing placed on a [DungeonMap], such as the start, an enemy or a key.
///
/// ```gdscript
/// for spawn in map.get_spawns():
///     if spawn.kind == DungeonMap.SPAWN_EXIT:
///         stairs.global_position = generator.cell_to_global(spawn.cell)
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonMapSpawn {
    /// Its place in [method DungeonMap.get_spawns].
    #[var(no_set)]
    index: i64,
    /// One of the `SPAWN_` constants of [DungeonMap].
    #[var(no_set)]
    kind: i64,
    /// Its top left cell.
    #[var(no_set)]
    cell: Vector2i,
    /// Its width and height in cells. A gate's or a lock's is its door's.
    #[var(no_set)]
    footprint: Vector2i,
    /// The way it looks, such as `Vector2i.DOWN`.
    #[var(no_set)]
    facing: Vector2i,
    /// The id of the area of [member cell].
    #[var(no_set)]
    area: u32,
}

impl DungeonMapSpawn {
    pub fn wrap(map: &Map, index: usize) -> Gd<Self> {
        let spawn = &map.spawns()[index];
        Gd::from_object(Self {
            index: index as i64,
            kind: spawn.kind as i64,
            cell: spawn.cell().to_engine(),
            footprint: spawn.rect.size().to_engine(),
            facing: spawn.facing.to_engine(),
            area: spawn.area.0,
        })
    }
}
