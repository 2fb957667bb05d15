//! Divides a cave into chambers at its narrows.
//!
//! Wearing the floor away from the walls pinches off every narrow and leaves a core in each
//! chamber. The cores then grow back at the same pace, and meet in the narrows.

use crate::carving::{Carving, Zone, ZoneId};
use crate::grid::{BitGrid, Regions};
use crate::layout::Frame;
use crate::map::AreaKind;
use crate::{CellKind, Direction};

/// A smaller core is a bulge in a passage rather than a chamber.
const MIN_CORE_CELLS: u32 = 3;

/// What is left of `open` when ways up to `narrows_width` wide are worn away.
pub fn cores(open: &BitGrid, narrows_width: i32) -> BitGrid {
    // Taking turns with a cross and a square wears evenly in all directions.
    let worn = (0..narrows_width / 2).fold(open.clone(), |core, round| match round % 2 {
        0 => core.interior(),
        _ => core.square_corners(3).shifted(Direction::Right).shifted(Direction::Down),
    });
    worn.square_corners(1 + narrows_width % 2)
}

/// A carving of `open`, which is connected, with a zone for each chamber.
pub fn divide(frame: Frame, open: &BitGrid, cores: &BitGrid) -> Carving {
    let mut carving = Carving::new(frame);
    for run in open.runs() {
        carving.dig_room(run.rect());
    }
    let mut chambers = Regions::of(cores);
    chambers.remove_smaller_than(MIN_CORE_CELLS);
    let zones: Vec<_> =
        (0..chambers.count()).map(|_| carving.add_zone(Zone::of(AreaKind::Room))).collect();
    for (run, chamber) in chambers.iter() {
        carving.set(run.rect(), CellKind::Room, zones[chamber]);
    }

    let ids = &mut carving.zone_ids;
    let unclaimed = ZoneId::ROOMS.0;
    let rims = cores.clone().without(&cores.interior());
    let mut queue = vec![0; open.count() + 1];
    let mut length = 0;
    for cell in rims.cells().filter(|&cell| ids[cell] != unclaimed) {
        queue[length] = ids.index_of(cell) as u32;
        length += 1;
    }
    let mut head = 0;
    while head < length {
        let index = queue[head] as usize;
        let zone = ids[index];
        head += 1;
        for next in ids.neighbor_indexes(index) {
            // No branch: whether a neighbour is free is as good as random.
            let is_free = ids[next] == unclaimed;
            ids[next] = std::hint::select_unpredictable(is_free, zone, ids[next]);
            queue[length] = next as u32;
            length += usize::from(is_free);
        }
    }
    carving
}
