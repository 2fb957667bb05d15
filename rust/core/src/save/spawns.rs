//! Saves and loads spawns.

use super::document::{SavedCell, SavedSpawn, Whole};
use super::errors::within;
use crate::base::grid::BitGrid;
use crate::generate::populate::checks;
use crate::map::{Spawn, SpawnKind, is_default_id};
use crate::{CellKind, Map, Rect, Result, Size, refuse};

pub fn describe(spawn: &Spawn) -> SavedSpawn {
    let Spawn { kind, rect, facing, .. } = *spawn;
    SavedSpawn {
        kind,
        entry_id: (!is_default_id(&spawn.entry_id)).then(|| spawn.entry_id.to_string()),
        cell: SavedCell::of(spawn.cell()),
        footprint: (rect.size().area() > 1).then_some([Whole(rect.width), Whole(rect.height)]),
        facing,
        lock_id: spawn.lock_id.map(|id| Whole(id as i32)),
        is_obstacle: spawn.is_obstacle.then_some(true),
    }
}

/// `map` must already have its cells and areas.
pub fn rebuild(saved: &[SavedSpawn], version: i32, map: &Map) -> Result<Vec<Spawn>> {
    let mut vacant = BitGrid::of(&map.cells, CellKind::is_walkable);
    let place = |(index, saved)| place(saved, map, &mut vacant).map_err(within("spawns", index));
    let spawns = saved.iter().enumerate().map(place).collect::<Result<Vec<_>>>()?;
    if version == 1 {
        checks::check_lock_count(&spawns)?;
        check_own_keys(&spawns)?;
    }
    checks::check_all(&spawns, map)?;
    Ok(spawns)
}

fn place(saved: &SavedSpawn, map: &Map, vacant: &mut BitGrid) -> Result<Spawn> {
    let SavedSpawn { kind, facing, .. } = *saved;
    let [width, height] = saved.footprint.map_or([1, 1], |sides| sides.map(|side| side.0));
    let rect = Rect::at(saved.cell.get(), Size::new(width, height));
    checks::claim(rect, map, vacant)?;

    let entry_id = match saved.entry_id.as_deref() {
        None => kind.default_id(),
        Some(id) if id.is_empty() || is_default_id(id) => {
            refuse!("entry_id is \"{id:.40}\", which no entry can have")
        }
        Some(id) => id,
    };
    let is_obstacle = saved.is_obstacle == Some(true);
    checks::check_fields(kind, saved.lock_id.is_some(), is_obstacle)?;
    Ok(Spawn {
        kind,
        entry_id: entry_id.into(),
        rect,
        facing,
        area: map.areas.id_of_walkable(rect.top_left()),
        lock_id: saved.lock_id.map(|id| id.0 as u32),
        is_obstacle,
    })
}

/// In format 1, no two locks share a key.
fn check_own_keys(spawns: &[Spawn]) -> Result<()> {
    let count = |kind| spawns.iter().filter(|spawn| spawn.kind == kind).count();
    if count(SpawnKind::Lock) > count(SpawnKind::Key) {
        refuse!("spawns does not have one lock and one key for each lock_id from 0 up");
    }
    Ok(())
}
