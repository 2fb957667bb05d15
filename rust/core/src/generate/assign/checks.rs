//! Refuses roles that no seed could serve.

use std::collections::BTreeMap;

use super::level::Level;
use super::needs::{Need, Needs};
use crate::generate::layout::{RoomRules, Terrain};
use crate::generate::populate::Population;
use crate::generate::role::Role;
use crate::map::{AreaKind, MAX_ROLES, is_default_id};
use crate::{Result, Size, refuse};

/// The checks that need no layout.
pub fn of_roles(roles: &[Role], population: Option<&Population>) -> Result<()> {
    if roles.len() > MAX_ROLES {
        refuse!("DungeonRole: room_roles has {} roles. Keep at most {MAX_ROLES}.", roles.len());
    }
    for (index, role) in roles.iter().enumerate() {
        if role.id.is_empty() {
            refuse!("DungeonRole: room_roles[{index}] has no id. Give it one, such as \"shop\".");
        }
        let checked = role.check().and_then(|()| check_rivals(role, &roles[..index]));
        checked.map_err(|error| error.within(role.owner()))?;
    }
    check_entry_ids(roles, population)
}

fn check_rivals(role: &Role, earlier: &[Role]) -> Result<()> {
    if is_default_id(&role.id) {
        refuse!("its id begins with @, which marks the default entries. Remove the @.");
    }
    if earlier.iter().any(|other| other.id == role.id) {
        refuse!("room_roles has this id twice. Give each role an id of its own.");
    }
    let is_rival = |other: &&Role| other.location == role.location && other.max_count != 0;
    match earlier.iter().find(is_rival) {
        Some(other) if role.location.is_one_room() && role.max_count != 0 => refuse!(
            "location is {}, which the role \"{}\" has too, but a room has only one role. \
             Remove one of them, or change its location.",
            role.location.name(),
            other.id
        ),
        _ => Ok(()),
    }
}

/// Roles and the population may share an entry, but one id must not mean two things.
fn check_entry_ids(roles: &[Role], population: Option<&Population>) -> Result<()> {
    let entries = population.iter().flat_map(|it| &it.entries).enumerate();
    let mut kinds: BTreeMap<_, _> = entries.map(|(index, it)| (it.id_at(index), it.kind)).collect();
    for role in roles {
        for (index, entry) in role.entries.iter().enumerate() {
            if *kinds.entry(role.entry_id(index)).or_insert(entry.kind) != entry.kind {
                refuse!(
                    "{}: the entry id \"{}\" also belongs to an entry of another kind. \
                     Give each entry an id of its own.",
                    role.owner(),
                    entry.id
                );
            }
        }
    }
    Ok(())
}

/// The checks against what the settings of the layout with that name allow.
pub fn of_layout(needs: &Needs, layout: &str) -> Result<()> {
    let RoomRules { largest_room, most_rooms, .. } = needs.rules;
    if let Some((most, setting)) = most_rooms {
        check_count(needs, layout, most as usize, &format!("Raise its {setting}"))?;
    }
    if let Some((largest, setting)) = largest_room {
        check_sizes(needs, layout, &[largest], &format!("raise its {setting}"))?;
    }
    check_piece_ids(needs)
}

/// The checks against a level whose rooms every seed shares.
pub fn of_level(needs: &Needs, layout: &str, level: &Level) -> Result<()> {
    let areas = level.map.areas();
    match needs.rules.terrain {
        Terrain::Procedural => {}
        Terrain::Drawn if level.marks.spawns.is_some() => check_listed_rooms(layout, level)?,
        Terrain::Drawn if needs.rules.is_reshaped => {}
        Terrain::Drawn => {
            check_listed_rooms(layout, level)?;
            let sizes: Vec<_> =
                areas.of_kind(AreaKind::Room).map(|it| areas[it].rect.size()).collect();
            check_count(needs, layout, sizes.len(), "Draw more rooms")?;
            check_sizes(needs, layout, &sizes, "draw a larger room")?;
        }
        Terrain::Final => {
            let is_named = |role: &Role| level.marks.roles.iter().any(|(_, id)| *id == role.id);
            let mut roles = needs.roles.iter().map(|need| need.role);
            if let Some(role) =
                roles.find(|it| !it.pieces.is_empty() && it.max_count != 0 && !is_named(it))
            {
                refuse!(
                    "{}: it has pieces, which {layout} places only in rooms that name the role. \
                     Give a room this role, or remove the pieces.",
                    role.owner()
                );
            }
        }
    }
    Ok(())
}

/// Each line of a drawing's `[roles]` must mean one room, and a room has one role.
fn check_listed_rooms(layout: &str, level: &Level) -> Result<()> {
    let (areas, mut ids) = (level.map.areas(), BTreeMap::new());
    for (cell, id) in &level.marks.roles {
        let Some(room) = areas.at(*cell).filter(|&it| areas[it].kind == AreaKind::Room) else {
            refuse!(
                "{layout}: [roles] gives \"{id}\" to the cell {cell}, which is in no room. \
                 Change the x and y of that line."
            );
        };
        if let Some(other) = ids.insert(room, id).filter(|&other| other != id) {
            refuse!(
                "{layout}: [roles] gives both \"{other}\" and \"{id}\" to the room at {cell}, \
                 but a room has only one role. Delete one of the lines."
            );
        }
    }
    Ok(())
}

fn check_count(needs: &Needs, layout: &str, most: usize, remedy: &str) -> Result<()> {
    let fewest = needs.fewest_rooms();
    if fewest > most as i64 {
        refuse!(
            "DungeonRole: the roles need {fewest} rooms, counting the start's and the exit's, but \
             {layout} makes at most {most}. {remedy}, or use fewer roles."
        );
    }
    Ok(())
}

/// `sizes` has the largest size that each room can have.
fn check_sizes(needs: &Needs, layout: &str, sizes: &[Size], remedy: &str) -> Result<()> {
    let largest = sizes.iter().copied().max_by_key(|size| size.area()).unwrap_or_default();
    for Need { role, cells, pieces, .. } in &needs.roles {
        if !pieces.is_empty() || role.max_count == 0 {
            continue;
        }
        let owner = role.owner();
        if !sizes.iter().any(|&size| role.accepts_size(size)) {
            refuse!(
                "{owner}: min_size {} fits no room of {layout}, whose largest is {largest}. \
                 Lower min_size, or {remedy}.",
                role.min_size
            );
        }
        if *cells > largest.area() as i64 {
            refuse!(
                "{owner}: its entries need {cells} cells, but the largest room of {layout} is \
                 {largest}. Lower their min_count, or {remedy}."
            );
        }
    }
    Ok(())
}

/// A map names a piece only by its id, so one id must not mean two drawings.
fn check_piece_ids(needs: &Needs) -> Result<()> {
    let of_layout = needs.rules.pieces.iter().enumerate();
    let mut outlines: BTreeMap<_, _> =
        of_layout.map(|(index, it)| (it.id_at(index), &it.outline)).collect();
    for Need { role, .. } in &needs.roles {
        for (index, piece) in role.pieces.iter().enumerate() {
            if **outlines.entry(role.piece_id(index)).or_insert(&piece.outline) != piece.outline {
                refuse!(
                    "{}: the piece id \"{}\" also belongs to another piece. \
                     Give each piece an id of its own.",
                    role.owner(),
                    piece.id
                );
            }
        }
    }
    Ok(())
}
