//! Saves and loads spawns, and checks that a player can finish the loaded map.

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{SavedCell, SavedSpawn, Whole};
use super::errors::within;
use crate::base::grid::BitGrid;
use crate::generate::populate::MAX_LOCKS;
use crate::map::{Spawn, SpawnKind, is_default_id};
use crate::{Cell, CellKind, Map, Rect, Result, Size, refuse};

pub fn describe(spawn: &Spawn) -> SavedSpawn {
    let Spawn { kind, rect, facing, .. } = *spawn;
    SavedSpawn {
        kind,
        entry_id: (!is_default_id(&spawn.entry_id)).then(|| spawn.entry_id.to_string()),
        cell: SavedCell::of(spawn.cell()),
        footprint: (rect.size().area() > 1).then_some([Whole(rect.width), Whole(rect.height)]),
        facing,
        lock_id: spawn.lock_id.map(|id| Whole(id as i32)),
    }
}

/// `map` must already have its cells and areas.
pub fn rebuild(saved: &[SavedSpawn], map: &Map) -> Result<Vec<Spawn>> {
    let mut vacant = BitGrid::of(&map.cells, CellKind::is_walkable);
    let place = |(index, saved)| place(saved, map, &mut vacant).map_err(within("spawns", index));
    let spawns = saved.iter().enumerate().map(place).collect::<Result<Vec<_>>>()?;
    check_ends(&spawns)?;
    check_pairs(&spawns)?;
    check_keys_come_first(&spawns, map)?;
    Ok(spawns)
}

fn place(saved: &SavedSpawn, map: &Map, vacant: &mut BitGrid) -> Result<Spawn> {
    let SavedSpawn { kind, facing, .. } = *saved;
    let [width, height] = saved.footprint.map_or([1, 1], |sides| sides.map(|side| side.0));
    let rect = Rect::at(saved.cell.get(), Size::new(width, height));
    if let Some(cell) = rect.cells().find(|&cell| !vacant.get(cell)) {
        let fault = if map.is_walkable(cell) { "holds another spawn" } else { "is not floor" };
        refuse!("it stands on {cell}, which {fault}");
    }
    vacant.fill(rect, false);

    let entry_id = match saved.entry_id.as_deref() {
        None => kind.default_id(),
        Some(id) if id.is_empty() || is_default_id(id) => {
            refuse!("entry_id is \"{id:.40}\", which no entry can have")
        }
        Some(id) => id,
    };
    if saved.lock_id.is_some() != matches!(kind, SpawnKind::Lock | SpawnKind::Key) {
        refuse!("every lock and key needs a lock_id, and nothing else may have one");
    }
    Ok(Spawn {
        kind,
        entry_id: entry_id.into(),
        rect,
        facing,
        area: map.areas.id_of_walkable(rect.top_left()),
        lock_id: saved.lock_id.map(|id| id.0 as u32),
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

fn check_pairs(spawns: &[Spawn]) -> Result<()> {
    let [locks, keys] = [SpawnKind::Lock, SpawnKind::Key].map(|kind| {
        let of_kind = spawns.iter().filter(|spawn| spawn.kind == kind);
        let mut ids: Vec<_> = of_kind.filter_map(|spawn| spawn.lock_id).collect();
        ids.sort_unstable();
        ids
    });
    if locks.len() > MAX_LOCKS as usize {
        refuse!("spawns has {} locks, over the limit of {MAX_LOCKS}", locks.len());
    }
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
    let mut unvisited = BitGrid::of(&map.cells, CellKind::is_walkable);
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
