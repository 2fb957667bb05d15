//! Checks that a player can finish a map whose spawns come from a text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::settings::MAX_LOCKS;
use crate::base::grid::{BitGrid, Regions};
use crate::map::{Spawn, SpawnKind};
use crate::{Cell, CellKind, Map, Rect, Result, refuse};

/// Takes the cells of one spawn out of `vacant`.
pub fn claim(rect: Rect, map: &Map, vacant: &mut BitGrid) -> Result<()> {
    if let Some(cell) = rect.cells().find(|&cell| !vacant.get(cell)) {
        let fault = if map.is_walkable(cell) { "holds another spawn" } else { "is not floor" };
        refuse!("it stands on {cell}, which {fault}");
    }
    vacant.fill(rect, false);
    Ok(())
}

/// Refuses a field that does not suit the spawn's kind.
pub fn check_fields(kind: SpawnKind, has_lock_id: bool, is_obstacle: bool) -> Result<()> {
    if has_lock_id != matches!(kind, SpawnKind::Lock | SpawnKind::Key) {
        refuse!("every lock and key needs a lock_id, and nothing else may have one");
    }
    if is_obstacle && kind != SpawnKind::Prop {
        refuse!("only a prop can be an obstacle");
    }
    Ok(())
}

/// The checks of all spawns together. Each spawn must have passed [`claim`].
pub fn check_all(spawns: &[Spawn], map: &Map) -> Result<()> {
    check_ends(spawns)?;
    check_pairs(spawns)?;
    check_obstacles(spawns, map)?;
    check_keys_come_first(spawns, map)
}

fn floor_without_obstacles(spawns: &[Spawn], map: &Map) -> BitGrid {
    let mut open = BitGrid::of(&map.cells, CellKind::is_walkable);
    spawns.iter().filter(|spawn| spawn.is_obstacle).for_each(|spawn| open.fill(spawn.rect, false));
    open
}

fn check_obstacles(spawns: &[Spawn], map: &Map) -> Result<()> {
    if !spawns.iter().any(|spawn| spawn.is_obstacle) {
        return Ok(());
    }
    let parts = Regions::of(&floor_without_obstacles(spawns, map));
    if let Some((run, _)) = parts.iter().find(|&(_, part)| part > 0) {
        let (first, other) = (parts.runs[0].first(), run.first());
        refuse!("obstacles cut the floor at {other} off from the floor at {first}");
    }
    Ok(())
}

fn check_ends(spawns: &[Spawn]) -> Result<()> {
    let ends = [SpawnKind::Start, SpawnKind::Exit];
    if !spawns.iter().take(2).map(|spawn| spawn.kind).eq(ends) {
        refuse!("spawns does not begin with the start and the exit");
    }
    if let Some(index) = (2..spawns.len()).find(|&index| ends.contains(&spawns[index].kind)) {
        refuse!("spawns[{index}] is a second start or exit");
    }
    Ok(())
}

/// Refuses more locks than a population can place. Only roles and layouts add further locks.
pub fn check_lock_count(spawns: &[Spawn]) -> Result<()> {
    let count = spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Key).count();
    if count > MAX_LOCKS as usize {
        refuse!("spawns has {count} locks, over the limit of {MAX_LOCKS}");
    }
    Ok(())
}

fn check_pairs(spawns: &[Spawn]) -> Result<()> {
    let [mut locks, keys] = [SpawnKind::Lock, SpawnKind::Key].map(|kind| {
        let of_kind = spawns.iter().filter(|spawn| spawn.kind == kind);
        let mut ids: Vec<_> = of_kind.filter_map(|spawn| spawn.lock_id).collect();
        ids.sort_unstable();
        ids
    });
    // One key may open several locks.
    locks.dedup();
    if locks != keys || !locks.iter().copied().eq(0..locks.len() as u32) {
        refuse!("spawns does not have one lock and one key for each lock_id from 0 up");
    }
    Ok(())
}

/// Walks the map as a player would, coming back to each lock once its key is found.
fn check_keys_come_first(spawns: &[Spawn], map: &Map) -> Result<()> {
    let mut parts = FxHashMap::default();
    for spawn in spawns {
        if let Some(id) = spawn.lock_id {
            parts.extend(spawn.rect.cells().map(|cell| (cell, (spawn.kind, id))));
        }
    }
    if parts.is_empty() {
        return Ok(());
    }
    let mut unvisited = floor_without_obstacles(spawns, map);
    let mut keys = FxHashSet::default();
    let mut waiting: FxHashMap<u32, Vec<Cell>> = FxHashMap::default();
    let mut next = vec![spawns[0].cell()];
    while let Some(cell) = next.pop() {
        match parts.get(&cell) {
            Some((SpawnKind::Lock, id)) if !keys.contains(id) => {
                waiting.entry(*id).or_default().push(cell);
                continue;
            }
            Some(&(SpawnKind::Key, id)) => {
                keys.insert(id);
                next.extend(waiting.remove(&id).into_iter().flatten());
            }
            _ => {}
        }
        for neighbor in cell.neighbors() {
            if unvisited.get(neighbor) {
                unvisited.fill(Rect::of(neighbor), false);
                next.push(neighbor);
            }
        }
    }
    if let Some(id) = waiting.keys().min() {
        refuse!("the key with lock_id {id} cannot be reached before its lock");
    }
    Ok(())
}
