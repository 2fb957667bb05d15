//! Keeps changes to the terrain from undoing an assignment.

use super::ends::Assignment;
use super::needs::Needs;
use crate::generate::role::{EVERY_ROOM, Location};
use crate::generate::stamp::{Access, Side, Stamper};

/// A stamper that keeps the ends and the rooms of roles, opens no second way into a leaf, and no way
/// round the room before the exit.
pub fn stamper<'a>(assignment: &'a Assignment, needs: &Needs) -> Stamper<'a> {
    let Assignment { level, route, matching, .. } = assignment;
    let areas = &level.map.areas;
    let mut access = vec![Access::default(); areas.count()];
    route.end_areas.iter().for_each(|end| access[end.index()].is_kept = true);
    let named = level.marks.roles.iter().filter_map(|&(cell, _)| areas.at(cell));
    named.for_each(|room| access[room.index()].is_kept = true);
    for &(room, role) in &matching.rooms {
        let need = &needs.roles[role];
        // A role for every room that is left can do with whatever is left.
        access[room.index()].is_kept |=
            need.role.max_count != EVERY_ROOM || !need.pieces.is_empty();
        access[room.index()].is_sealed =
            matches!(need.role.location, Location::Leaf | Location::BeforeExit)
                || need.role.is_secret();
        if need.role.location == Location::BeforeExit {
            for (area, _) in
                areas.iter().filter(|&(it, _)| route.separators.is_behind(areas, room, it))
            {
                access[area.index()].side = Side::Behind;
            }
            access[room.index()].side = Side::Both;
        }
    }
    Stamper::new(&level.map, &level.marks, level.frame, needs.rules.style, |area| {
        access[area.index()]
    })
}
