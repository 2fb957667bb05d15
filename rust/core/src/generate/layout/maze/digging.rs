//! Carves a finished maze a row of cells at a time, which is far quicker than node by node.

use std::hint::select_unpredictable;

use crate::Direction::{Down, Right};
use crate::base::grid::Grid;
use crate::generate::carving::{Carving, ZoneId};
use crate::generate::job::Job;
use crate::generate::layout::lattice::{Lattice, Links};
use crate::{Cell, CellKind, Rect, Result};

/// Opens the nodes and their links as corridor, each in its zone. Rooms are dug afterwards, over
/// the corridors.
pub fn dig_corridors(
    carving: &mut Carving,
    lattice: &Lattice,
    links: &Links,
    zones: &Grid<ZoneId>,
    job: &mut Job,
) -> Result<()> {
    let rows = lattice.count.height;
    let mut next = vec![ZoneId::ROCK; lattice.count.width as usize];
    for y in 0..rows {
        let (first, here) = (Cell::new(0, y), zones.row(y));
        let nodes = here.iter().zip(links.row(y));
        next[..here.len() - 1].copy_from_slice(&here[1..]);
        let strip = nodes.clone().zip(&next);
        let strip =
            strip.map(|((&own, exits), &next)| [own, zone_between(own, next, exits.has(Right))]);
        dig_strip(carving, lattice, lattice.node(first), strip);
        if y + 1 < rows {
            let strip = nodes.zip(zones.row(y + 1)).map(|((&own, exits), &below)| {
                [zone_between(own, below, exits.has(Down)), ZoneId::ROCK]
            });
            dig_strip(carving, lattice, lattice.gap(first, Down), strip);
        }
        job.progress(0.85 + 0.15 * y as f32 / rows as f32)?;
    }
    Ok(())
}

/// The zone of the gap between two nodes. A dead end extends to its junction, and a corridor
/// extends to its room.
fn zone_between(first: ZoneId, second: ZoneId, are_linked: bool) -> ZoneId {
    // No branches: in a maze, the processor cannot predict these conditions.
    let yields = (first == ZoneId::ROOMS) | (second == ZoneId::DEAD_ENDS);
    select_unpredictable(are_linked, select_unpredictable(yields, second, first), ZoneId::ROCK)
}

/// Digs the rows of `first`, from its left edge to the far side of the lattice. `zones` has the zone in
/// each column of nodes, and in the wall to its right.
fn dig_strip(
    carving: &mut Carving,
    lattice: &Lattice,
    first: Rect,
    zones: impl Iterator<Item = [ZoneId; 2]> + Clone,
) {
    let (left, width) = (first.x as usize, lattice.node_size.width as usize);
    let pitch = width + lattice.wall as usize;
    for y in first.y..first.bottom() {
        let ids = &mut carving.zone_ids.row_mut(y)[left..];
        if pitch == 2 {
            // The usual maze, in a form that the compiler vectorises.
            let pairs = ids.as_chunks_mut().0.iter_mut();
            pairs.zip(zones.clone()).for_each(|(pair, [node, gap])| *pair = [node.0, gap.0]);
        } else {
            for (cells, [node, gap]) in ids.chunks_mut(pitch).zip(zones.clone()) {
                cells[..width].fill(node.0);
                cells[width..].fill(gap.0);
            }
        }
        for (kind, &id) in carving.cells.row_mut(y)[left..].iter_mut().zip(&*ids) {
            *kind = if id == ZoneId::ROCK.0 { CellKind::Solid } else { CellKind::Corridor };
        }
    }
}
