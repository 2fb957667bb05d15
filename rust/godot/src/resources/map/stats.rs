//! The dictionary of `DungeonMap.get_stats()`.

use dungeon_core::Map;
use dungeon_core::map::{Profile, Stat};
use godot::prelude::*;

pub fn of(map: &Map) -> VarDictionary {
    let mut stats = VarDictionary::new();
    for stat in Stat::ALL {
        stats.set(stat.name(), map.stat(stat));
    }
    stats.set("profile", map.plan().profile.map_or("", Profile::name));
    stats
}
