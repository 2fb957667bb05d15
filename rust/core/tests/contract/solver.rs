//! Plays a floor knowing only its cells and spawns.

use dungeon_core::Map;
use dungeon_core::base::grid::Grid;
use dungeon_core::map::{Spawn, SpawnKind};

use crate::promises::flood;

/// Panics unless a player, whom props and locks stop, finds each key in turn, cannot pass its
/// lock without it, and in the end reaches everything.
pub fn finish(map: &Map) {
    let text = map.to_text();
    let of_kind = |kind| map.spawns().iter().filter(move |spawn: &&Spawn| spawn.kind == kind);
    let mut open = map.cells().map(|kind| kind.is_walkable());
    for spawn in of_kind(SpawnKind::Prop).chain(of_kind(SpawnKind::Lock)) {
        open.fill(spawn.rect, false);
    }
    let explore = |open: &Grid<bool>| flood(map.size(), map.start(), |cell| open[cell]);

    assert_eq!(of_kind(SpawnKind::Key).count(), of_kind(SpawnKind::Lock).count());
    for (id, lock) in (0..).zip(of_kind(SpawnKind::Lock)) {
        assert_eq!(lock.lock_id, Some(id));
        let key = of_kind(SpawnKind::Key).find(|key| key.lock_id == Some(id)).expect("a key");
        let reached = explore(&open);
        assert!(reached[key.cell()].is_some(), "key {id} is out of reach in\n{text}");
        let before = lock.cell().step(lock.facing.opposite());
        assert!(reached[before].is_some(), "lock {id} is out of reach in\n{text}");
        assert!(!has_way_round(map, lock), "lock {id} can be walked around in\n{text}");
        open.fill(lock.rect, true);
    }

    let reached = explore(&open);
    for cell in open.cells_where(|is_open| is_open) {
        assert!(reached[cell].is_some(), "props cut off {cell} in\n{text}");
    }
    for spawn in map.spawns().iter().filter(|spawn| spawn.kind != SpawnKind::Prop) {
        assert!(reached[spawn.cell()].is_some(), "{spawn:?} is out of reach in\n{text}");
    }
}

fn has_way_round(map: &Map, lock: &Spawn) -> bool {
    let is_open = |cell| map.is_walkable(cell) && !lock.rect.contains(cell);
    let reached = flood(map.size(), map.start(), is_open);
    lock.rect.cells().any(|cell| reached[cell.step(lock.facing)].is_some())
}
