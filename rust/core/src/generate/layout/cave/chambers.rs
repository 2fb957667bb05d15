//! Divides a cave into chambers at its narrows.
//!
//! Eroding the floor from the walls closes every narrow passage and leaves a core in each chamber.
//! The cores then grow back at the same speed, and meet in the narrow passages.

use crate::base::grid::{BitGrid, Regions};
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::frame::Frame;
use crate::map::AreaKind;

/// A smaller core is a bulge in a passage rather than a chamber.
const MIN_CORE_CELLS: u32 = 3;

/// The cells of `open` that remain after passages up to `narrows_width` wide are eroded.
pub fn cores(open: &BitGrid, narrows_width: i32) -> BitGrid {
    // Alternating between a cross and a square erodes evenly in all directions.
    let worn = (0..narrows_width / 2).fold(open.clone(), |core, round| match round % 2 {
        0 => core.interior(),
        _ => core.shrunk(),
    });
    worn.square_corners(1 + narrows_width % 2)
}

/// A carving of `open`, which is connected, with a zone for each chamber.
pub fn divide(frame: Frame, open: &BitGrid, cores: &BitGrid) -> Carving {
    let mut carving = Carving::of_rooms(frame, open);
    carving.is_connected = true;
    let mut chambers = Regions::of(cores);
    let mut rims = cores.clone().without(&cores.interior());
    for run in chambers.remove_smaller_than(MIN_CORE_CELLS) {
        rims.fill(run.rect(), false);
    }
    let zones: Vec<_> =
        (0..chambers.count()).map(|_| carving.add_zone(Zone::of(AreaKind::Room))).collect();
    let ids = &mut carving.zone_ids;
    for (run, chamber) in chambers.iter() {
        ids.fill(run.rect(), zones[chamber].0);
    }

    ids.flood_from_many(&rims, ZoneId::ROOMS.0, |zone| zone);
    carving
}
