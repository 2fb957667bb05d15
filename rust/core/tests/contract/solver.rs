//! Plays a floor knowing only its cells and spawns.

use dungeon_core::Map;
use dungeon_core::base::grid::Grid;
use dungeon_core::map::{Spawn, SpawnKind};

use crate::support::secrets::is_secret_door;
use crate::support::walk;

/// As [`open_locks`], for a map where each lock has its own key and cannot be walked around.
pub fn finish(map: &Map) {
    open_locks(map);
    let locks = map.spawns().iter().filter(|spawn| spawn.kind == SpawnKind::Lock);
    for (id, lock) in (0..).zip(locks) {
        assert_eq!(lock.lock_id, Some(id));
        assert!(!has_way_round(map, lock), "lock {id} can be walked around in\n{}", map.to_text());
    }
}

/// Panics unless a player, whom props and locks stop, finds each key in turn, comes to a lock that it
/// opens, and in the end reaches everything. No key needs a secret door.
pub fn open_locks(map: &Map) {
    let of_kind = |kind| map.spawns().iter().filter(move |spawn: &&Spawn| spawn.kind == kind);
    let mut open = map.cells().map(|kind| kind.is_walkable());
    for spawn in of_kind(SpawnKind::Prop).chain(of_kind(SpawnKind::Lock)) {
        open.fill(spawn.rect, false);
    }
    let explore =
        |open: &Grid<bool>| walk(map, map.start(), |cell| open[cell] || is_secret_door(map, cell));

    let key_count = of_kind(SpawnKind::Key).count() as u32;
    assert!(of_kind(SpawnKind::Lock).all(|lock| lock.lock_id.is_some_and(|id| id < key_count)));
    for id in 0..key_count {
        let key = of_kind(SpawnKind::Key).find(|key| key.lock_id == Some(id)).expect("a key");
        let locks = || of_kind(SpawnKind::Lock).filter(|lock| lock.lock_id == Some(id));
        let reached = explore(&open);
        let public = walk(map, map.start(), |cell| open[cell]);
        assert!(public[key.cell()].is_some(), "key {id} is out of reach in\n{}", map.to_text());
        let mut before =
            locks().flat_map(|it| it.rect.cells().map(|cell| cell.step(it.facing.opposite())));
        assert!(
            before.any(|cell| reached[cell].is_some()),
            "lock {id} is out of reach in\n{}",
            map.to_text()
        );
        locks().for_each(|lock| open.fill(lock.rect, true));
    }

    let reached = explore(&open);
    for cell in open.cells_where(|is_open| is_open) {
        assert!(reached[cell].is_some(), "props cut off {cell} in\n{}", map.to_text());
    }
    for spawn in map.spawns().iter().filter(|spawn| spawn.kind != SpawnKind::Prop) {
        assert!(reached[spawn.cell()].is_some(), "{spawn:?} is out of reach in\n{}", map.to_text());
    }
}

fn has_way_round(map: &Map, lock: &Spawn) -> bool {
    let is_open = |cell| map.is_walkable(cell) && !lock.rect.contains(cell);
    let reached = walk(map, map.start(), is_open);
    lock.rect.cells().any(|cell| reached[cell.step(lock.facing)].is_some())
}
