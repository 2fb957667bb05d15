//! Turns a finished carving into a map: walls, areas and doors.

pub mod areas;
pub mod dead_ends;
pub mod doors;

use super::carving::{Carving, Marks};
use super::job::Job;
use super::secret_doors;
use crate::base::grid::{BitGrid, Grid};
use crate::base::pausing;
use crate::map::{AreaKind, Names, Surfaces};
use crate::{CellKind, Map, Result};

/// The map, as yet without spawns or distances, and the layout's marks for placing them.
pub fn survey(carving: Carving, job: &mut Job) -> Result<(Map, Marks)> {
    pausing::finish(survey_with_pauses(carving, job))
}

pub async fn survey_with_pauses(mut carving: Carving, job: &mut Job<'_>) -> Result<(Map, Marks)> {
    dead_ends::mark(&mut carving);
    secret_doors::close(&mut carving);
    let doorways = doors::find(&mut carving.cells, job);
    raise_walls(&mut carving.cells, &carving.surfaces);
    job.checkpoint(0.3).await?;
    let areas = areas::find(carving.zone_ids, &carving.zones);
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

/// Turns each rock cell into a wall if any of its eight neighbours is not rock.
pub fn raise_walls(cells: &mut Grid<CellKind>, surfaces: &Surfaces) {
    if surfaces.is_empty() {
        return raise_walls_around_floor(cells);
    }
    let closed = surfaces.cells().without(&BitGrid::of(cells, CellKind::is_walkable)).runs();
    closed.iter().for_each(|run| cells.fill(run.rect(), CellKind::Room));
    raise_walls_around_floor(cells);
    closed.iter().for_each(|run| cells.fill(run.rect(), CellKind::Solid));
}

fn raise_walls_around_floor(cells: &mut Grid<CellKind>) {
    let size = cells.size();
    // Whether each column is walkable in this row or an adjacent row, with a spare column at each
    // end.
    let mut columns = vec![false; size.width as usize + 2];
    for y in 0..size.height {
        columns.fill(false);
        for near in (y - 1).max(0)..(y + 2).min(size.height) {
            for (column, kind) in columns[1..].iter_mut().zip(cells.row(near)) {
                *column |= kind.is_walkable();
            }
        }
        let around = columns.iter().zip(&columns[1..]).zip(&columns[2..]);
        for (kind, ((left, here), right)) in cells.row_mut(y).iter_mut().zip(around) {
            let closed = if left | here | right { CellKind::Wall } else { CellKind::Solid };
            *kind = (*kind).max(closed);
        }
    }
}
