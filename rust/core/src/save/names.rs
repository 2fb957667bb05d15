//! Saves and loads the names of rooms and locks.

use std::collections::BTreeSet;

use super::document::{Document, SavedName, Whole};
use super::errors::within;
use crate::map::{AreaId, AreaKind, SpawnKind};
use crate::{Map, Result, refuse};

pub fn describe_rooms(map: &Map) -> Option<Vec<SavedName>> {
    describe(map.names.rooms.iter().map(|(room, name)| (room.0, name)))
}

pub fn describe_locks(map: &Map) -> Option<Vec<SavedName>> {
    describe(map.names.locks.iter().map(|(id, name)| (*id, name)))
}

fn describe<'a>(names: impl Iterator<Item = (u32, &'a String)>) -> Option<Vec<SavedName>> {
    let saved = names.map(|(id, name)| SavedName { id: Whole(id as i32), name: name.clone() });
    Some(saved.collect::<Vec<_>>()).filter(|saved| !saved.is_empty())
}

/// `map` must already have its areas and spawns.
pub fn rebuild(document: &Document, map: &mut Map) -> Result<()> {
    let is_room = |id: usize| map.areas.list.get(id).is_some_and(|it| it.kind == AreaKind::Room);
    let rooms = read("room_names", &document.room_names, "room", is_room)?;
    map.names.rooms = rooms.into_iter().map(|(id, name)| (AreaId(id), name)).collect();
    let keys = map.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Key).count();
    map.names.locks = read("lock_names", &document.lock_names, "lock", |id| id < keys)?;
    Ok(())
}

fn read(
    field: &'static str,
    saved: &Option<Vec<SavedName>>,
    thing: &str,
    exists: impl Fn(usize) -> bool,
) -> Result<Vec<(u32, String)>> {
    let mut ids = BTreeSet::new();
    let mut read_one = |SavedName { id: Whole(id), name }: &SavedName| {
        if name.is_empty() {
            refuse!("its name is empty");
        }
        if !exists(*id as usize) {
            refuse!("no {thing} has the id {id}");
        }
        if !ids.insert(*id) {
            refuse!("{thing} {id} has a name already");
        }
        Ok((*id as u32, name.clone()))
    };
    let saved = saved.iter().flatten().enumerate();
    let names = saved.map(|(index, saved)| read_one(saved).map_err(within(field, index)));
    let mut names = names.collect::<Result<Vec<_>>>()?;
    names.sort_unstable();
    Ok(names)
}
