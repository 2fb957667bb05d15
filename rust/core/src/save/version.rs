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
        ("roles", document.roles.is_some()),
        ("room_names", document.room_names.is_some()),
        ("lock_names", document.lock_names.is_some()),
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
