//! Lays the storeys out on one sheet.

use super::settings::{StackSettings, loosest};
use super::storey::Storey;
use crate::base::grid::{BitGrid, Grid};
use crate::generate::carving::{Carving, Marks, SpotScope, Zone, ZoneId};
use crate::generate::frame::Frame;
use crate::generate::job::Change;
use crate::map::{Origin, SlotId, SpawnKind, Stack, Surfaces};
use crate::{Cell, CellKind, Rect, Size};

pub fn join(storeys: Vec<Storey>, stack: Stack) -> Carving {
    let frames = storeys.iter().map(|storey| storey.carving.frame);
    let frame = frames.reduce(loosest).expect("a stack has storeys");
    let size = Size::new(frame.size.width, stack.rows * stack.storey_count as i32);
    let mut sheet = Carving::new(Frame { size, ..frame });
    sheet.surfaces.set_known(storeys[0].carving.surfaces.known().clone());
    sheet.marks.scope = SpotScope::Map;
    for (index, storey) in storeys.into_iter().enumerate() {
        let (corner, has_surfaces) = (stack.corner(index), storey.has_own_surfaces);
        let mut own = storey.finish();
        if has_surfaces {
            copy_surfaces(&own.surfaces, corner, &mut sheet.surfaces);
        }
        let ends = [index == 0, index + 1 == stack.storey_count];
        add_marks(std::mem::take(&mut own.marks), corner, ends, &mut sheet.marks);
        add_terrain(own, corner, &mut sheet);
    }
    for (rect, id) in stack.surfaces() {
        sheet.surfaces.fill(rect, sheet.surfaces.known().letter_of(id));
    }
    (sheet.plan.stack, sheet.is_connected) = (Some(stack), true);
    sheet
}

fn add_terrain(own: Carving, corner: Cell, sheet: &mut Carving) {
    let Carving { cells, zone_ids, zones, mut plan, is_reshaped, .. } = own;
    let first = sheet.cells.index_of(corner);
    sheet.cells.values_mut()[first..][..cells.values().len()].copy_from_slice(cells.values());
    // The survey knows the first zones by their numbers, so all storeys share those.
    let (last_shared, shift) = (ZoneId::CORRIDORS.0, sheet.zones.len() as u32);
    for (to, &id) in sheet.zone_ids.values_mut()[first..].iter_mut().zip(zone_ids.values()) {
        *to = if id <= last_shared { id } else { id + shift };
    }
    let (slots, pieces) = (sheet.plan.slots.len() as u32, sheet.plan.pieces.len() as u32);
    sheet.zones.extend(zones.into_iter().map(|Zone { kind, origin }| {
        let origin = match origin {
            Origin::Slot(id) => Origin::Slot(SlotId(id.0 + slots)),
            Origin::Piece(index) => Origin::Piece(index + pieces),
            Origin::None => Origin::None,
        };
        Zone { kind, origin }
    }));
    plan.move_by(corner);
    sheet.plan.partitions.append(&mut plan.partitions);
    sheet.plan.slots.append(&mut plan.slots);
    sheet.plan.pieces.append(&mut plan.pieces);
    sheet.plan.profile = sheet.plan.profile.or(plan.profile);
    sheet.is_reshaped |= is_reshaped;
}

/// Only the first storey says where the start is, and only the last where the exit is.
fn add_marks(mut own: Marks, corner: Cell, [is_first, is_last]: [bool; 2], all: &mut Marks) {
    own.room_cells().for_each(|cell| *cell = *cell + corner);
    own.spots.retain_mut(|spot| {
        spot.cell = spot.cell + corner;
        (spot.kind != SpawnKind::Start || is_first) && (spot.kind != SpawnKind::Exit || is_last)
    });
    all.spots.append(&mut own.spots);
    all.vaults.append(&mut own.vaults);
    all.spots_come_first |= own.spots_come_first;
    all.scope = if own.scope == SpotScope::Map { all.scope } else { own.scope };
    all.first_room = if is_first { own.first_room } else { all.first_room };
}

fn copy_surfaces(from: &Surfaces, corner: Cell, to: &mut Surfaces) {
    from.iter().for_each(|(cell, surface)| to.set(cell + corner, surface.letter as u8));
}

/// A step of the playback that shows the `done` storeys, and then the one that is being carved.
pub fn picture(
    done: &[Storey],
    next: Option<(&Grid<CellKind>, &Surfaces)>,
    count: usize,
) -> Change {
    let done = done.iter().map(|storey| (&storey.carving.cells, &storey.carving.surfaces));
    let all: Vec<_> = done.chain(next).collect();
    let Size { width, height } = all[0].0.size();
    let mut cells = Grid::new(Size::new(width, height * count as i32), CellKind::Solid);
    let mut surfaces = Surfaces::new(all[0].1.known().clone(), cells.size());
    for (index, (own_cells, own_surfaces)) in (0..).zip(all) {
        (0..height)
            .for_each(|y| cells.row_mut(index * height + y).copy_from_slice(own_cells.row(y)));
        copy_surfaces(own_surfaces, Cell::new(0, index * height), &mut surfaces);
    }
    Change::terrain(&cells, &surfaces)
}

/// Moves a step of the storey that follows the `done` ones to its place on the sheet.
pub fn move_step(change: &mut Change, done: &[Storey], settings: &StackSettings) {
    let corner = Cell::new(0, done.len() as i32 * settings.size.height);
    match change {
        Change::Cells(rects) => {
            let bounds = Rect::at(Cell::default(), settings.size);
            rects.iter_mut().for_each(|(rect, _)| *rect = rect.intersection(bounds).moved(corner));
        }
        Change::Partitions(parts) => {
            parts.iter_mut().for_each(|it| it.rect = it.rect.moved(corner))
        }
        // Runs take far less memory than a whole sheet for each step of each storey.
        Change::Terrain(cells) => {
            let runs_of = |kind| {
                let runs = BitGrid::of(cells, |own| own == kind).runs().into_iter();
                runs.map(move |run| (run.rect().moved(corner), kind))
            };
            let runs =
                [CellKind::Room, CellKind::Corridor, CellKind::Door].into_iter().flat_map(runs_of);
            let rock = (Rect::at(corner, settings.size), CellKind::Solid);
            *change = Change::Cells(std::iter::once(rock).chain(runs).collect());
        }
        Change::TerrainAndSurfaces(cells, surfaces) => {
            *change = picture(done, Some((cells, surfaces)), settings.storey_count as usize);
        }
    }
}
