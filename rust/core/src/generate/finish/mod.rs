//! The passes that follow every layout.

mod breaches;
pub mod doors;
mod drawn_secrets;
pub mod links;
mod nearest_regions;
mod thickness;

use self::links::Link;
use super::carving::Carving;
use super::job::Job;
use crate::base::grid::{BitGrid, RegionIndex, Regions};
use crate::{Cell, Rect, Result};

/// Connects all parts of the carving, removes walls that are too thin, and adds the doors.
pub fn finish(carving: &mut Carving, job: &mut Job) -> Result<()> {
    // A tunnel can leave a thin wall, and removing a thin wall can open an isolated cell. Both
    // steps only open cells, so the loop ends.
    loop {
        if thickness::remove_thin_walls(carving) {
            carving.is_connected = false;
            job.record("Thin walls removed", || carving.picture());
        }
        if !join_parts(carving) {
            break;
        }
        job.record("Parts joined", || carving.picture());
        job.progress(0.5)?;
    }
    breaches::report(carving, job);
    drawn_secrets::mark(carving)?;
    if carving.hangs_doors {
        doors::hang(carving);
        job.record("Doors", || carving.picture());
    }
    Ok(())
}

/// Digs tunnels between separate parts. False if the carving was connected already.
fn join_parts(carving: &mut Carving) -> bool {
    if carving.is_connected {
        debug_assert!(carving.has_whole_storeys());
        return false;
    }
    let (open, frame) = (carving.open_cells(), carving.storey_frame());
    let links_in = |open: &BitGrid| match RegionIndex::by_sides(open) {
        index if index.count < 2 => Vec::new(),
        index => links::nearest_links(open, &Regions::of_index(open, index), frame.inner(), false),
    };
    let links = match &carving.plan.stack {
        None => links_in(&open),
        Some(stack) => {
            let of_storey = |corner: Cell| {
                let own = links_in(&open.window(Rect::at(corner, frame.size))).into_iter();
                own.map(move |link| Link { from: link.from + corner, to: link.to + corner })
            };
            (0..stack.storey_count).flat_map(|storey| of_storey(stack.corner(storey))).collect()
        }
    };
    for link in &links {
        let bend = Cell::new(link.to.x, link.from.y);
        carving.dig_corridor(Rect::spanning(link.from, bend));
        carving.dig_corridor(Rect::spanning(bend, link.to));
    }
    !links.is_empty()
}
