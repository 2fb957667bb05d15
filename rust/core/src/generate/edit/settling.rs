//! Makes edited terrain sound again.

use super::cells::Edit;
use super::parts::Parts;
use super::{routes, spans, thin_walls};
use crate::base::grid::BitGrid;
use crate::generate::carving::ZoneId;
use crate::map::AreaKind;
use crate::{Cell, CellKind, Direction};

/// What is cut off a room counts as a room of its own if it has this many cells.
const SMALLEST_ROOM: u32 = 16;

/// Ends `edit`. The floor is then in one part, no wall is too thin, and every door has its walls.
pub fn settle(mut edit: Edit) {
    let edit = &mut edit;
    if edit.keeps_links {
        keep_areas_whole(edit);
        while thin_walls::mend(edit) {
            keep_areas_whole(edit);
        }
    } else {
        let mut parts = Parts::of_floor(edit);
        if let Some(parts) = &mut parts {
            fill_scraps(edit, parts);
        }
        let unbridged = edit.open.clone();
        bridge_cut_areas(edit);
        if let Some(parts) = &mut parts {
            // In reading order, each cell of a straight bridge follows a cell that is in a part.
            edit.open.clone().without(&unbridged).cells().for_each(|cell| parts.add(cell));
            parts.merge_joined();
        }
        join(edit, parts);
        while thin_walls::mend(edit) {
            join(edit, Parts::of_floor(edit));
        }
    }
    remove_broken_doors(edit);
    let left =
        |&zone: &ZoneId| if edit.zones[zone.index()].cells > 0 { zone } else { ZoneId::ROCK };
    let mark_zones: Vec<_> = edit.before.mark_zones.iter().map(left).collect();
    edit.carving.move_marks_into(&mark_zones);
    edit.carving.is_connected = true;
}

/// The zones that may be in parts, other than those that many areas share.
fn take_cut_zones(edit: &mut Edit) -> Vec<ZoneId> {
    let zones = (0..edit.zones.len() as u32).map(ZoneId);
    zones
        .filter(|it| std::mem::take(&mut edit.zones[it.index()].is_cut) && it.area().is_some())
        .collect()
}

fn join(edit: &mut Edit, parts: Option<Parts>) {
    let Some(mut parts) = parts else { return };
    while !parts.is_whole() {
        if !spans::join(edit, &mut parts) {
            routes::join(edit, &mut parts);
        }
    }
}

fn keep_areas_whole(edit: &mut Edit) {
    for zone in take_cut_zones(edit) {
        if let Some(mut parts) = Parts::of_zone(edit, zone) {
            fill_scraps(edit, &mut parts);
            join(edit, Some(parts));
        }
    }
}

/// Fills in the parts that are not worth a join. A part of one zone can only be joined through the
/// zone's old floor, so a part without any is filled in too.
fn fill_scraps(edit: &mut Edit, parts: &mut Parts) {
    let count = parts.regions.count();
    let (mut is_pinned, mut is_new) = (vec![false; count], vec![parts.zone.is_some(); count]);
    let may_go =
        |part: usize| parts.zone.is_some() || parts.regions.sizes[part] < edit.smallest_part;
    let rows: Vec<_> = parts.rows_where(may_go).collect();
    for &(row, part) in &rows {
        is_pinned[part] |= edit.pinned.any_in(row) || edit.fixed.any_in(row);
        is_new[part] &= !edit.before.open.any_in(row);
    }
    let kept = (0..count).max_by_key(|&part| (!is_new[part], parts.regions.sizes[part]));
    parts.largest = kept.unwrap_or(parts.largest);
    let is_scrap = |part: usize| {
        let is_small = parts.regions.sizes[part] < edit.smallest_part;
        part != parts.largest && !is_pinned[part] && (is_small || is_new[part])
    };
    let scraps: Vec<bool> = (0..count).map(is_scrap).collect();
    for (row, _) in rows.into_iter().filter(|&(_, part)| scraps[part]) {
        for cell in row.cells() {
            // A bridge that is filled in goes back to the surface beside it.
            let gap = cell.neighbors().into_iter().find(|&it| edit.is_gap(it));
            let under = gap.filter(|_| edit.is_bridge(cell));
            edit.close(cell, under.map_or(0, |gap| edit.carving.surfaces.letter_at(gap)));
        }
    }
    parts.remove(&scraps);
}

/// Bridges each area that a surface cuts, where a short bridge will do. A small part that stays cut
/// off a room is then no room.
fn bridge_cut_areas(edit: &mut Edit) {
    let has_surfaces = !edit.carving.surfaces.is_empty();
    for zone in take_cut_zones(edit) {
        let is_room = edit.carving.zones[zone.index()].kind == AreaKind::Room;
        if !is_room && !has_surfaces {
            continue;
        }
        let Some(mut parts) = Parts::of_zone(edit, zone) else { continue };
        if has_surfaces {
            spans::join(edit, &mut parts);
        }
        if is_room && !parts.is_whole() {
            dissolve_small_parts(edit, &parts);
        }
    }
}

/// A small part joins the room beside it, or else is corridor.
fn dissolve_small_parts(edit: &mut Edit, parts: &Parts) {
    let is_small = |part| part != parts.largest && parts.regions.sizes[part] < SMALLEST_ROOM;
    let mut zones = vec![ZoneId::CORRIDORS; parts.regions.count()];
    for (row, part) in parts.rows_where(is_small) {
        let beside = row.cells().flat_map(Cell::neighbors).filter(|&it| parts.at(it).is_none());
        let is_room =
            |&cell: &Cell| edit.carving.cells[cell] == CellKind::Room && !edit.fixed.get(cell);
        let mut others = beside.filter(is_room).map(|it| edit.carving.zone_at(it));
        zones[part] = others.next().unwrap_or(zones[part]);
    }
    for (row, part) in parts.rows_where(is_small) {
        for cell in row.cells() {
            let is_door = edit.carving.cells[cell] == CellKind::Door;
            let kind = if is_door { CellKind::Door } else { edit.floor_of(zones[part]) };
            edit.write(cell, kind, zones[part], edit.carving.surfaces.letter_at(cell));
        }
    }
}

/// Makes corridor of each old door that has lost a wall, or the floor on one side.
fn remove_broken_doors(edit: &mut Edit) {
    let differing = |a: BitGrid, b: &BitGrid| a.clone().without(b).or(&b.clone().without(&a));
    let gaps = edit.carving.surfaces.cells().without(&edit.open);
    let old_gaps = edit.before.surfaces.cells().without(&edit.before.open);
    let changed = differing(edit.open.clone(), &edit.before.open).or(&differing(gaps, &old_gaps));
    let beside =
        Direction::ALL.into_iter().fold(changed.clone(), |it, way| it.or(&changed.shifted(way)));
    let old_doors = BitGrid::of(&edit.before.cells, |kind| kind == CellKind::Door);
    let mut broken: Vec<Cell> = beside.and(&old_doors).cells().collect();
    while let Some(cell) = broken.pop() {
        if edit.carving.cells[cell] == CellKind::Door && old_doors.get(cell) {
            edit.carving.cells[cell] = edit.floor_of(edit.carving.zone_at(cell));
            broken.extend(cell.neighbors());
        }
    }
}
