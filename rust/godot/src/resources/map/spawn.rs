use dungeon_core::Map;
use godot::prelude::*;

use crate::util::convert::{self, ToEngine};

/// The metadata under which a spawned node carries its spawn.
pub const SPAWN_META: &str = "dungeon_spawn";
const NOWHERE: Vector3i = Vector3i::splat(-1);

/// Describes one object placed on a [DungeonMap], such as the start, an enemy or a key.
///
/// A spawned node reads its own spawn from the metadata `dungeon_spawn`:
///
/// ```gdscript
/// func _ready() -> void:
///     var spawn: DungeonMapSpawn = get_meta("dungeon_spawn")
///     print(spawn.entry_id, " stands at ", spawn.cell)
/// ```
///
/// The metadata is saved in a baked scene. A spawn is a copy, so changing it does not change the
/// map.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonMapSpawn {
    /// The index of this spawn in [method DungeonMap.get_spawns].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) index: i64,
    /// The kind of this spawn: one of the `SPAWN_` constants of [DungeonMap].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) kind: i64,
    /// The [member DungeonSpawnEntry.id] of the entry that this spawn comes from. If the population
    /// has no entry for the spawn, the id starts with `@`, as in `@treasure`.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    entry_id: StringName,
    /// The map cell of this spawn. If the spawn covers several cells, this is the top left cell.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    cell: Vector2i,
    /// The width and height of this spawn, in cells. A gate, lock or door has the size of its
    /// doorway.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) footprint: Vector2i,
    /// The direction that this spawn faces on the map, such as `Vector2i.DOWN`.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    facing: Vector2i,
    /// The id of the [DungeonMapArea] that contains this spawn.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    area: i64,
    /// The number that pairs a lock with its key: both have the same value, counting from 0.
    /// Several locks can share one key. For every other kind of spawn, the value is -1.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    #[init(val = -1)]
    pub(crate) lock_id: i64,
    /// `true` for a prop that nobody can walk through. See [member DungeonSpawnEntry.is_obstacle].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    is_obstacle: bool,
    /// For a lock and its key, the name that [member DungeonGraphLayout.text] gives the lock, such
    /// as `red` for `=red=`. Otherwise empty.
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    lock_name: StringName,
    /// The storey that this spawn is on. It is 0 on a map without storeys. See [DungeonStackLayout].
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    pub(crate) storey: i64,
    /// For a stair, the landing at its other end, as (x, storey, y). For every other kind of spawn, the
    /// value is (-1, -1, -1).
    #[var(usage_flags = [STORAGE, EDITOR, READ_ONLY])]
    #[init(val = NOWHERE)]
    leads_to: Vector3i,
    base: Base<Resource>,
}

impl DungeonMapSpawn {
    pub fn wrap(map: &Map, index: usize) -> Gd<Self> {
        let spawn = &map.spawns()[index];
        let other_landing = map.other_landing(spawn.cell());
        let lock_name = spawn.lock_id.and_then(|id| map.names().of_lock(id));
        Gd::from_init_fn(|base| Self {
            index: index as i64,
            kind: spawn.kind as i64,
            entry_id: StringName::from(&*spawn.entry_id),
            cell: map.in_storey(spawn.cell()).to_engine(),
            storey: map.storey_of(spawn.cell()) as i64,
            leads_to: other_landing.map_or(NOWHERE, |cell| convert::storey_point(map, cell)),
            footprint: spawn.rect.size().to_engine(),
            facing: spawn.facing.to_engine(),
            area: spawn.area.0.into(),
            lock_id: spawn.lock_id.map_or(-1, i64::from),
            is_obstacle: spawn.is_obstacle,
            lock_name: lock_name.map(StringName::from).unwrap_or_default(),
            base,
        })
    }

    /// The spawn that `node` was made for.
    pub fn of(node: &Node) -> Option<Gd<Self>> {
        node.has_meta(SPAWN_META).then(|| node.get_meta(SPAWN_META).try_to().ok())?
    }
}
