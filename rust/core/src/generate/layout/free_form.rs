//! Makes a carving of terrain that was set cell by cell, with no plan of rooms and corridors.

use super::cave::chambers;
use crate::base::grid::{BitGrid, Grid, Regions};
use crate::generate::carving::{Carving, DigStyle, ZoneId};
use crate::generate::edit::{Edit, Limits, settle};
use crate::generate::finish::doors;
use crate::generate::finish::links::{Link, nearest_links};
use crate::generate::frame::Frame;
use crate::generate::job::Job;
use crate::map::{Spot, Surfaces};
use crate::{Cell, CellKind, Rect, Result};

/// Parts that are at most this far apart get the best way between them. Farther ones get a corridor
/// with one bend, because the search for a way grows with the square of its length.
const LONGEST_SEARCH: i32 = 24;
/// Filling in small parts takes at most one in this many floor cells.
const FLOOR_PER_FILLED_CELL: u32 = 5;

/// `cells` has no walls, and nothing but rock in the border. Its room floor is divided into chambers.
pub fn carving_of(
    frame: Frame,
    cells: Grid<CellKind>,
    surfaces: Surfaces,
    narrows_width: i32,
) -> Carving {
    let rooms = BitGrid::of(&cells, |kind| kind == CellKind::Room);
    let mut carving = chambers::divide(frame, &rooms, &chambers::cores(&rooms, narrows_width));
    for run in BitGrid::of(&cells, |kind| kind > CellKind::Room).runs() {
        carving.zone_ids.fill(run.rect(), ZoneId::CORRIDORS.0);
    }
    Carving { cells, surfaces, is_connected: false, ..carving }
}

/// Whether `cells` has space for a start and an exit, which never stand in a door.
pub fn has_floor(cells: &Grid<CellKind>) -> bool {
    cells.cells_where(|kind| matches!(kind, CellKind::Room | CellKind::Corridor)).nth(1).is_some()
}

/// The size below which `parts` may be filled in: `wanted`, or less if that would lose too much floor.
pub fn fill_limit(parts: &Regions, wanted: u32) -> u32 {
    let lost = |limit: u32| parts.sizes.iter().filter(|&&size| size < limit).sum::<u32>();
    let most = lost(u32::MAX) / FLOOR_PER_FILLED_CELL;
    (0..=wanted).rfind(|&limit| lost(limit) <= most).unwrap_or(0)
}

/// Joins the floor in that `style`, and opens thin walls. A part of fewer than `smallest_part` cells
/// may be filled in instead.
pub fn join(
    carving: &mut Carving,
    style: DigStyle,
    smallest_part: u32,
    job: &mut Job,
) -> Result<()> {
    let open = carving.open_cells();
    let parts = Regions::of(&open);
    if parts.count() > 1 || carving.frame.min_wall_thickness > 1 {
        for link in nearest_links(&open, &parts, carving.frame.inner(), false) {
            if link.from.steps_to(link.to) > LONGEST_SEARCH {
                dig_with_one_bend(carving, link, style.corridor_width);
            }
        }
        job.progress(1.0)?;
        let mut edit = Edit::new(carving, &Limits { style, ..Limits::default() });
        (edit.smallest_part, edit.longest_bridge) =
            (fill_limit(&parts, smallest_part), LONGEST_SEARCH);
        settle(edit);
        job.record("Parts joined", || carving.picture());
    }
    carving.is_connected = true;
    Ok(())
}

fn dig_with_one_bend(carving: &mut Carving, Link { from, to }: Link, width: i32) {
    let bend = Cell::new(to.x, from.y);
    for leg in [Rect::spanning(from, bend), Rect::spanning(bend, to)] {
        let (width, height) = (leg.width + width - 1, leg.height + width - 1);
        carving.dig_corridor(Rect { width, height, ..leg });
    }
}

/// Marks the first of `spots` on each floor cell, and has doors hung if there are to be `doors`. A door
/// gives way to a spot that cannot stand in it.
pub fn add_spots_and_doors(carving: &mut Carving, mut spots: Vec<Spot>, doors: bool) {
    let mut unmarked = carving.open_cells();
    spots.retain(|spot| {
        let is_first = unmarked.get(spot.cell);
        unmarked.set(spot.cell, false);
        is_first
    });
    let is_in_way =
        |it: &&Spot| !it.kind.stands_in_doorway() && carving.cells[it.cell] != CellKind::Room;
    let in_way: Vec<Cell> = spots.iter().filter(is_in_way).map(|spot| spot.cell).collect();
    // The finish hangs doors after all tunnels are dug, but it does not look at spots.
    carving.hangs_doors = doors && in_way.is_empty();
    if doors && !carving.hangs_doors {
        doors::hang(carving);
    }
    in_way.into_iter().for_each(|cell| carving.cells[cell] = CellKind::Corridor);
    carving.marks.spots_come_first = !spots.is_empty();
    carving.marks.spots = spots;
}
