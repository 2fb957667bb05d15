//! Turns a finished carving into a map: walls, areas and doors.

pub mod areas;
pub mod dead_ends;
pub mod doors;
mod walls;

pub use self::walls::raise_walls;
use super::carving::{Carving, Marks};
use super::job::Job;
use super::secret_doors;
use crate::base::{pausing, threads};
use crate::map::{AreaKind, Names};
use crate::{Map, Result};

/// The map, as yet without spawns or distances, and the layout's marks for placing them.
pub fn survey(carving: Carving, job: &mut Job) -> Result<(Map, Marks)> {
    pausing::finish(survey_with_pauses(carving, job))
}

pub async fn survey_with_pauses(mut carving: Carving, job: &mut Job<'_>) -> Result<(Map, Marks)> {
    dead_ends::mark(&mut carving);
    secret_doors::close(&mut carving);
    let is_shared = job.may_use_threads(carving.frame.size.area());
    let find_areas = || areas::find(carving.zone_ids, &carving.zones);
    let mut finish_cells = || {
        let found = doors::find(&mut carving.cells);
        raise_walls(&mut carving.cells, &carving.surfaces);
        found
    };
    let (areas, (doorways, warning)) = if is_shared {
        job.progress(0.3)?;
        threads::join(find_areas, finish_cells)
    } else {
        let found = finish_cells();
        job.checkpoint(0.3).await?;
        (find_areas(), found)
    };
    job.warnings.extend(warning);
    let mut doors =
        doorways.into_iter().map(|doorway| doors::between_areas(doorway, &areas)).collect();
    doors::add_secret(&mut doors, &carving.marks.secret_doors, &areas);
    carving.plan.spots.clone_from(&carving.marks.spots);
    carving.plan.spots.sort_by_key(|spot| spot.kind);
    let room_at = |cell| areas.at(cell).filter(|&id| areas[id].kind == AreaKind::Room);
    let names = carving.marks.names.iter();
    let mut rooms: Vec<_> =
        names.filter_map(|(cell, name)| Some((room_at(*cell)?, name.clone()))).collect();
    rooms.sort_by_key(|&(room, _)| room);
    rooms.dedup_by_key(|&mut (room, _)| room);
    let mut map = Map {
        seed: job.seed,
        depth: job.depth,
        cells: carving.cells,
        surfaces: carving.surfaces,
        areas,
        doors,
        plan: carving.plan,
        names: Names { rooms, locks: Vec::new() },
        ..Map::default()
    };
    map.join_areas_by_stairs();
    secret_doors::drop_hidden_ends(&map, &mut carving.marks);
    Ok((map, carving.marks))
}
