//! Groups door cells into doors.

use crate::base::grid::{BitGrid, Grid};
use crate::generate::job::Job;
use crate::map::{Areas, Connector, Door, MAX_DOOR_WIDTH};
use crate::{Cell, CellKind, Direction, Rect};

/// Each straight row of door cells with floor on both sides, and the way through it.
/// Other door cells become corridor, with a warning.
pub fn find(cells: &mut Grid<CellKind>, job: &mut Job) -> Vec<(Rect, Direction)> {
    let all = BitGrid::of(cells, |kind| kind == CellKind::Door);
    let mut unclaimed = all.clone();
    let mut doorways = Vec::new();
    let mut strays = Vec::new();
    for first in all.cells() {
        if !unclaimed.get(first) {
            continue;
        }
        let candidates = [Direction::Down, Direction::Right].into_iter().filter_map(|facing| {
            let along = facing.across().offset();
            let width = (1..MAX_DOOR_WIDTH)
                .find(|&width| !unclaimed.get(first + along * width))
                .unwrap_or(MAX_DOOR_WIDTH);
            let rect = Rect::spanning(first, first + along * (width - 1));
            let is_open = |cell: Cell| cells[cell].is_walkable();
            let leads_through = rect
                .cells()
                .all(|cell| is_open(cell + facing.offset()) && is_open(cell - facing.offset()));
            let open_ends = [first - along, first + along * width]
                .into_iter()
                .filter(|&end| is_open(end))
                .count();
            leads_through.then_some((open_ends, rect, facing))
        });
        if let Some((_, rect, facing)) = candidates.min_by_key(|candidate| candidate.0) {
            unclaimed.fill(rect, false);
            doorways.push((rect, facing));
        } else {
            cells[first] = CellKind::Corridor;
            strays.push(first);
        }
    }
    if let Some(first) = strays.first() {
        job.warn(format!(
            "{} door cell(s), the first at {first}, lead nowhere and became corridor. \
             A door needs floor on two opposite sides.",
            strays.len()
        ));
    }
    doorways
}

pub fn between_areas((rect, facing): (Rect, Direction), areas: &Areas) -> Door {
    let sides =
        [facing.opposite(), facing].map(|way| areas.id_of_walkable(rect.top_left().step(way)));
    Door { rect, facing, areas: sides, is_secret: false }
}

/// Adds a secret door for each of `doorways`, and keeps `doors` in reading order.
pub fn add_secret(doors: &mut Vec<Door>, doorways: &[Connector], areas: &Areas) {
    if !doorways.is_empty() {
        let plain = doorways.iter().map(|it| between_areas((it.rect, it.facing), areas));
        doors.extend(plain.map(|door| Door { is_secret: true, ..door }));
        doors.sort_by_key(|door| (door.rect.y, door.rect.x));
    }
}
