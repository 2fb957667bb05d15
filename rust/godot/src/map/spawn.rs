use dungeon_core::Map;
use godot::prelude::*;

use crate::convert::ToEngine;

/// The metadata under which a spawned node carries its spawn.
pub const SPAWN_META: &str = "dungeon_spawn";

/// One thing placed on a [DungeonMap], such as the start, an enemy or a key.
///
/// It is a copy: changing it changes no map. A spawned node carries its own as metadata, which a
/// baked scene saves.
///
/// ```gdscript
/// func _ready() -> void:
///     var spawn: DungeonMapSpawn = get_meta("dungeon_spawn")
///     print(spawn.entry_id, " stands at ", spawn.cell)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonMapSpawn {
    /// Its place in [method DungeonMap.get_spawns].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) index: i64,
    /// One of the `SPAWN_` constants of [DungeonMap].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) kind: i64,
    /// The id of its [DungeonSpawnEntry]. That of a default entry begins with `@`.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    entry_id: StringName,
    /// Its top left cell.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    cell: Vector2i,
    /// Its width and height in cells. A gate's or a lock's is its door's.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) footprint: Vector2i,
    /// The way it looks, such as `Vector2i.DOWN`.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    facing: Vector2i,
    /// The id of the area that it is in.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    area: i64,
    /// What a lock shares with its key, counting from 0. It is -1 for anything else.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    #[init(val = -1)]
    pub(crate) lock_id: i64,
    base: Base<Resource>,
}

impl DungeonMapSpawn {
    pub fn wrap(map: &Map, index: usize) -> Gd<Self> {
        let spawn = &map.spawns()[index];
        Gd::from_init_fn(|base| Self {
            index: index as i64,
            kind: spawn.kind as i64,
            entry_id: StringName::from(&*spawn.entry_id),
            cell: spawn.cell().to_engine(),
            footprint: spawn.rect.size().to_engine(),
            facing: spawn.facing.to_engine(),
            area: spawn.area.0.into(),
            lock_id: spawn.lock_id.map_or(-1, i64::from),
            base,
        })
    }

    /// The spawn that `node` was made for.
    pub fn of(node: &Node) -> Option<Gd<Self>> {
        node.has_meta(SPAWN_META).then(|| node.get_meta(SPAWN_META).try_to().ok())?
    }
}
