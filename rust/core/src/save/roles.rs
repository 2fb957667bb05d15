//! Saves and loads the roles of rooms.

use super::document::{SavedRole, Whole};
use super::errors::{area_mut, within};
use crate::map::{AreaId, AreaKind, MAX_ROLES, RoleLabel};
use crate::{Map, Result, refuse};

pub fn describe(map: &Map) -> Option<Vec<SavedRole>> {
    let describe = |label: &RoleLabel| SavedRole {
        id: label.id.clone(),
        color: label.color.map(|channel| Whole(channel.into())),
        areas: map.roles.rooms_of(&label.id).map(|room| Whole(room.0 as i32)).collect(),
    };
    let labels = map.roles.labels();
    (!labels.is_empty()).then(|| labels.iter().map(describe).collect())
}

/// `map` must already have its areas.
pub fn rebuild(saved: &[SavedRole], map: &mut Map) -> Result<()> {
    if saved.len() > MAX_ROLES {
        refuse!("roles has {} roles, over the limit of {MAX_ROLES}", saved.len());
    }
    for (index, role) in saved.iter().enumerate() {
        add_role(role, map).map_err(within("roles", index))?;
    }
    map.roles.rooms.sort_unstable();
    if let Some(pair) = map.roles.rooms.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        refuse!("roles lists area {} twice", pair[0].0.0);
    }
    Ok(())
}

fn add_role(SavedRole { id, color, areas }: &SavedRole, map: &mut Map) -> Result<()> {
    if id.is_empty() {
        refuse!("its id is empty");
    }
    if map.roles.labels.iter().any(|label| label.id == *id) {
        refuse!("an earlier role has the id \"{id:.40}\" too");
    }
    for &Whole(area) in areas {
        if area_mut(&mut map.areas, area)?.kind != AreaKind::Room {
            refuse!("area {area} is not a room");
        }
        map.roles.rooms.push((AreaId(area as u32), map.roles.labels.len()));
    }
    let color = color.map(|channel| channel.0 as u8);
    map.roles.labels.push(RoleLabel { id: id.clone(), color });
    Ok(())
}
