//! Lends the terrain to a script as a draft, and takes over what the script changed.

use std::collections::VecDeque;

use crate::base::grid::{BitGrid, Grid};
use crate::base::random::Stream;
use crate::generate::carving::{Zone, ZoneId};
use crate::generate::draft::Draft;
use crate::generate::edit::Edit;
use crate::generate::finish::doors;
use crate::generate::modifier::ScriptModifier;
use crate::map::{AreaKind, SpawnKind, Spot};
use crate::{Cell, CellKind, Rect, Result, refuse};

/// The warning is the script's own, or tells of rooms that could not be added.
pub fn apply(
    script: &ScriptModifier,
    edit: &mut Edit,
    depth: i64,
    rng: Stream,
) -> Result<Option<String>> {
    let rooms: Vec<Rect> = match edit.room {
        Some(room) => vec![room],
        None => edit.areas.of_kind(AreaKind::Room).map(|room| edit.areas[room].rect).collect(),
    };
    let old_rooms = rooms.len();
    let mut draft = Draft {
        cells: edit.carving.cells.clone(),
        surfaces: edit.carving.surfaces.clone(),
        inner: edit.carving.frame.inner(),
        corridor_width: edit.style.corridor_width,
        depth,
        rooms,
        rng,
        ..Draft::default()
    };
    script.call(&mut draft)?;
    let floor = BitGrid::of(&draft.cells, CellKind::is_walkable);
    if floor.count() < 2 && edit.room.is_none() {
        refuse!("it left no space for a start and an exit. Leave at least two cells of floor.");
    }

    edit.smallest_part = 0;
    let added = &draft.rooms[old_rooms..];
    if edit.keeps_links {
        reshape_areas(edit, &draft, &floor);
    } else {
        replace_cells(edit, &draft, added);
    }
    mark(edit, &draft.spots);
    let of_rooms = (edit.keeps_links && !added.is_empty()).then(|| {
        "add_room() can only widen a room here, because the rooms and their links must stay as \
         they are. Add the room in the layout's own settings."
            .into()
    });
    Ok(draft.warning.or(of_rooms))
}

/// The cells whose kind or surface differs in `draft`, and that may change.
fn changes(edit: &Edit, draft: &Draft) -> Vec<Cell> {
    let differs = |&cell: &Cell| {
        draft.cells[cell] != edit.carving.cells[cell]
            || draft.surfaces.letter_at(cell) != edit.carving.surfaces.letter_at(cell)
    };
    draft.inner.cells().filter(differs).filter(|&cell| !edit.fixed.get(cell)).collect()
}

/// Every area stays: new floor joins the area beside it.
fn reshape_areas(edit: &mut Edit, draft: &Draft, floor: &BitGrid) {
    let letter = |cell| draft.surfaces.letter_at(cell);
    let changes = changes(edit, draft);
    edit.widen(floor, letter);
    for &cell in changes.iter().filter(|&&cell| floor.get(cell)) {
        if edit.open.get(cell) {
            edit.cover(cell, letter(cell));
        }
    }
    close(edit, draft, &changes);
}

/// New room floor widens the room beside it, unless it lies in one of the `added` rooms.
fn replace_cells(edit: &mut Edit, draft: &Draft, added: &[Rect]) {
    let mut zones = Grid::new(edit.size(), ZoneId::ROCK);
    for &rect in added {
        zones.fill(rect, edit.add_zone(Zone::of(AreaKind::Room)));
    }
    let changes = changes(edit, draft);
    let in_added = added.iter().flat_map(|rect| rect.cells()).filter(|&it| !edit.fixed.get(it));
    let cells: Vec<Cell> = changes.iter().copied().chain(in_added).collect();
    let mut room_floor = BitGrid::new(edit.size());
    for &cell in cells.iter().filter(|&&cell| draft.cells[cell].is_walkable()) {
        let (kind, old) = (draft.cells[cell], edit.carving.zone_at(cell));
        let zone = match kind {
            CellKind::Room if zones[cell] != ZoneId::ROCK => zones[cell],
            _ if old != ZoneId::ROCK && kind == edit.floor_of(old) => old,
            CellKind::Room => ZoneId::ROOMS,
            _ if old != ZoneId::ROCK && edit.floor_of(old) == CellKind::Corridor => old,
            _ => ZoneId::CORRIDORS,
        };
        room_floor.set(cell, zone == ZoneId::ROOMS);
        edit.place(cell, kind, zone, draft.surfaces.letter_at(cell));
    }
    close(edit, draft, &changes);
    spread_rooms(edit, room_floor);
    if edit.style.doors && !edit.style.is_natural {
        let is_new = |&&cell: &&Cell| edit.areas.at(cell).is_none();
        let dug: Vec<Cell> = changes.iter().filter(is_new).copied().collect();
        dug.into_iter().for_each(|cell| doors::hang_from(cell, edit.carving));
    }
}

/// Closes those of `changes` that the draft has closed. Some floor stays, since the limits may have
/// kept the script's own floor from opening.
fn close(edit: &mut Edit, draft: &Draft, changes: &[Cell]) {
    let mut closed = BitGrid::new(edit.size());
    let cells = || changes.iter().copied().filter(|&cell| !draft.cells[cell].is_walkable());
    cells().for_each(|cell| closed.set(cell, true));
    edit.close_all(&closed, 0);
    for cell in cells() {
        if !edit.open.get(cell) {
            edit.close(cell, draft.surfaces.letter_at(cell));
        }
    }
}

/// Gives the cells of `left` the zone of the nearest room that they touch through each other.
fn spread_rooms(edit: &mut Edit, mut left: BitGrid) {
    let is_room = |&cell: &Cell| edit.floor_of(edit.carving.zone_at(cell)) == CellKind::Room;
    let rims = left.grown().without(&left).and(&edit.open);
    let mut next: VecDeque<Cell> = rims.cells().filter(is_room).collect();
    while let Some(from) = next.pop_front() {
        for cell in from.neighbors() {
            if left.get(cell) {
                let (zone, letter) =
                    (edit.carving.zone_at(from), edit.carving.surfaces.letter_at(cell));
                edit.write(cell, CellKind::Room, zone, letter);
                left.set(cell, false);
                next.push_back(cell);
            }
        }
    }
}

/// A marked start or exit decides its room, unless the layout's rooms must stay as they are.
fn mark(edit: &mut Edit, spots: &[Spot]) {
    let mut is_marked = BitGrid::new(edit.size());
    edit.carving.marks.spots.iter().for_each(|spot| is_marked.set(spot.cell, true));
    for &spot @ Spot { kind, cell } in spots {
        // Where links stay, new floor that nothing reaches is filled in again.
        let is_sure = !edit.keeps_links || edit.areas.at(cell).is_some();
        if is_sure && edit.open.get(cell) && !is_marked.get(cell) {
            is_marked.set(cell, true);
            edit.pinned.set(cell, true);
            let marks = &mut edit.carving.marks;
            marks.spots.push(spot);
            marks.spots_come_first = true;
            match kind {
                SpawnKind::Start if marks.names.is_empty() => marks.first_room = Some(cell),
                SpawnKind::Exit if marks.names.is_empty() => marks.exit_room = Some(cell),
                _ => {}
            }
        }
    }
}
