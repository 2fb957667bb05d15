//! Surveys a map again whose terrain changed after its rooms got their roles.

use super::carving::{Carving, Marks};
use super::job::{Job, OneThread};
use super::populate::ends;
use super::role::{Location, Role};
use super::{stamp, survey};
use crate::base::random::parts;
use crate::map::AreaId;
use crate::{Cell, Map, Result};

/// The map of `carving`, whose zones are the areas of `old`, and the new id of each old area.
pub fn survey_again(
    old: &Map,
    carving: Carving,
    ends: [Cell; 2],
) -> Result<(Map, Marks, Vec<AreaId>)> {
    let mut cells = vec![Cell::default(); old.areas.count()];
    for cell in carving.open_cells().cells() {
        carving.zone_at(cell).area().into_iter().for_each(|area| cells[area.index()] = cell);
    }
    let (mut map, marks) =
        survey::survey(carving, &mut Job::new(old.seed, old.depth, &mut OneThread))?;
    stamp::plan::update(&mut map);
    // A secret door can take all cells of a corridor, but never of a room.
    let areas: Vec<_> = cells.into_iter().map(|it| map.areas.at(it).unwrap_or_default()).collect();
    map.roles = old.roles.clone();
    map.roles.rooms.iter_mut().for_each(|(room, _)| *room = areas[room.index()]);
    map.roles.rooms.sort_unstable();
    map.measure_from(ends[0]);
    ends::add(&mut map, ends[0], ends[1]);
    Ok((map, marks, areas))
}

/// A warning for each role with a room that fitted it in `old`, and no longer does in `new`.
/// `areas` has the new id of each old area, and `cause` names the change.
pub fn misfits(
    roles: &[Role],
    [old, new]: [&Map; 2],
    areas: &[AreaId],
    cause: &str,
) -> Vec<String> {
    let fits = |map: &Map, farthest: i32, room: AreaId, role: &Role| {
        let area = &map.areas[room];
        let [low, high] = role.progress.map(|share| parts(share) * farthest as u64);
        let is_on_its_side = match role.location {
            Location::MainPath => area.on_main_path,
            Location::Side => !area.on_main_path,
            _ => true,
        };
        let progress = parts(1.0) * area.distance.min(farthest) as u64;
        [is_on_its_side, (low..=high).contains(&progress), role.accepts_size(area.rect.size())]
    };
    let farthest = [old, new].map(|map| map.areas.farthest_room_distance());
    let mut warnings = Vec::new();
    for &(room, index) in &old.roles.rooms {
        let role = &roles[index];
        let before = fits(old, farthest[0], room, role);
        let after = fits(new, farthest[1], areas[room.index()], role);
        for (setting, name) in ["location", "progress", "min_size"].into_iter().enumerate() {
            let warning = format!(
                "{}: after {cause}, one of its rooms no longer meets its {name}. \
                 Relax {name}, or let them change less.",
                role.owner()
            );
            if before[setting] && !after[setting] && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}
