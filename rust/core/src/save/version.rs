//! The version of the format that a document needs.
//!
//! Format 2 adds optional fields, and lets several locks share a key. A map without either is
//! written as format 1, which every release of the addon reads.

use super::document::Document;
use crate::map::SpawnKind;
use crate::{Result, refuse};

/// The name of a field of format 2 that `document` holds, if it holds any.
///
/// Each such field is an `Option` that is skipped when it is `None`, and has a row here.
fn field_of_format_2(document: &Document) -> Option<&'static str> {
    let fields = [
        ("is_obstacle", document.spawns.iter().any(|it| it.is_obstacle.is_some())),
        ("surfaces", document.surfaces.is_some()),
        ("surface_types", document.surface_types.is_some()),
        ("secret_doors", document.secret_doors.is_some()),
        ("storey_count", document.storey_count.is_some()),
        ("goes_up", document.goes_up.is_some()),
        ("stairs", document.stairs.is_some()),
        ("open_halls", document.open_halls.is_some()),
        ("roles", document.roles.is_some()),
        ("room_names", document.room_names.is_some()),
        ("lock_names", document.lock_names.is_some()),
        ("edits", document.edits.is_some()),
        ("edit_surface_types", document.edit_surface_types.is_some()),
        ("dug_areas", document.dug_areas.is_some()),
    ];
    fields.into_iter().find(|&(_, is_present)| is_present).map(|(name, _)| name)
}

/// The oldest version that can hold `document`.
pub fn needed_by(document: &Document) -> i32 {
    let count = |kind| document.spawns.iter().filter(|spawn| spawn.kind == kind).count();
    let shares_keys = count(SpawnKind::Lock) > count(SpawnKind::Key);
    if shares_keys || field_of_format_2(document).is_some() { 2 } else { 1 }
}

/// Refuses a field that is newer than the version that `document` states.
pub fn check(document: &Document) -> Result<()> {
    match field_of_format_2(document) {
        Some(name) if document.format_version.0 < 2 => {
            refuse!("unknown field `{name}`, which needs format_version 2")
        }
        _ => Ok(()),
    }
}
