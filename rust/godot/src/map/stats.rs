//! The dictionary of `DungeonMap.get_stats()`.

use dungeon_core::Map;
use dungeon_core::map::AreaKind;
use godot::prelude::*;

pub fn of(map: &Map) -> VarDictionary {
    let areas = |kind| map.areas().of_kind(kind).count() as i64;
    let walkable_cells: u32 = map.areas().iter().map(|(_, area)| area.cell_count).sum();
    vdict! {
        "rooms" => areas(AreaKind::Room),
        "corridors" => areas(AreaKind::Corridor),
        "dead_ends" => areas(AreaKind::DeadEnd),
        "doors" => map.doors().len() as i64,
        "walkable_cells" => walkable_cells,
        "main_path_length" => map.distance(map.exit()).unwrap_or(0),
    }
}
