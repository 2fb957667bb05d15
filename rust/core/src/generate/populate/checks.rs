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
    check_secrets(spawns, map)?;
    check_obstacles(spawns, map)?;
    check_keys_come_first(spawns, map)
}

fn check_secrets(spawns: &[Spawn], map: &Map) -> Result<()> {
    let hidden = map.areas_hidden_from(spawns[0].cell());
    for spawn in spawns.iter().filter(|spawn| hidden.has(spawn.area)) {
        if matches!(spawn.kind, SpawnKind::Exit | SpawnKind::Key) {
            refuse!("the exit or key at {} lies behind a secret door", spawn.cell());
        }
    }
    Ok(())
}

fn without_obstacles(mut open: BitGrid, spawns: &[Spawn]) -> BitGrid {
    spawns.iter().filter(|spawn| spawn.is_obstacle).for_each(|spawn| open.fill(spawn.rect, false));
    open
}

fn check_obstacles(spawns: &[Spawn], map: &Map) -> Result<()> {
    if !spawns.iter().any(|spawn| spawn.is_obstacle) {
        return Ok(());
    }
    if let Some([first, other]) = separate_cells(
        &without_obstacles(map.floor_with_secret_doors(), spawns),
        map.storey_size().height,
    ) {
        refuse!("obstacles cut the floor at {other} off from the floor at {first}");
    }
    Ok(())
}

/// Two cells of one storey that `floor` does not join, if there are any. Each storey has that many `rows`.
pub fn separate_cells(floor: &BitGrid, rows: i32) -> Option<[Cell; 2]> {
    let parts = Regions::of(floor);
    let mut cells = parts.iter().map(|(run, part)| (run.first(), part));
    let mut first = cells.next()?;
    cells.find_map(|(cell, part)| {
        if cell.y / rows != first.0.y / rows {
            first = (cell, part);
        }
        (part != first.1).then_some([first.0, cell])
    })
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
    let mut unvisited = without_obstacles(BitGrid::of(&map.cells, CellKind::is_walkable), spawns);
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
        for neighbor in cell.neighbors().into_iter().chain(map.other_landing(cell)) {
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
