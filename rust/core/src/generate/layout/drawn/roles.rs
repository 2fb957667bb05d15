//! The roles of a drawing that has a `[roles]` section.

use std::collections::BTreeSet;

use crate::generate::carving::Marks;
use crate::generate::job::Job;
use crate::generate::role::{Location, Role};
use crate::map::SpawnKind;
use crate::map::label_line::LabelLine;
use crate::{Cell, Result, refuse};

/// Adds `listed` to `marks`, which has the drawing's spawns and spots already. `place` gives the
/// map's cell for a cell of the drawing.
pub fn mark(
    marks: &mut Marks,
    listed: Option<Vec<LabelLine>>,
    roles: &[Role],
    place: impl Fn(Cell) -> Option<Cell>,
    job: &mut Job,
) -> Result<()> {
    if listed.is_none() && marks.spawns.is_some() && !roles.is_empty() {
        refuse!(
            "text has [spawns] but no [roles], so no room can get a role. \
             Add a [roles] section, delete the [spawns] section, or empty room_roles."
        );
    }
    let is_drawn = |kind| marks.spots.iter().any(|spot| spot.kind == kind);
    let [has_start, has_exit] = [SpawnKind::Start, SpawnKind::Exit].map(is_drawn);
    let mut unknown = BTreeSet::new();
    for line in listed.into_iter().flatten() {
        let Some(cell) = place(line.cell) else {
            refuse!("\"{line}\" in [roles] lies outside the drawing. Change its x and y.");
        };
        match roles.iter().find(|role| role.id == line.id).map(|role| role.location) {
            None => {
                unknown.insert(line.id);
                continue;
            }
            Some(Location::Start) if !has_start => marks.first_room = Some(cell),
            Some(Location::Exit) if !has_exit => marks.exit_room = Some(cell),
            Some(_) => {}
        }
        marks.roles.push((cell, line.id));
    }
    if let Some(id) = unknown.first() {
        job.warn(format!(
            "[roles] has {} id(s) that room_roles lacks, such as \"{id:.40}\". \
             Add those roles, or delete their lines.",
            unknown.len()
        ));
    }
    Ok(())
}
