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
    let mut strip = Strip::new(lattice);
    let rows = lattice.count.height;
    for y in 0..rows {
        let (first, exits, here) = (Cell::new(0, y), links.row(y), zones.row(y));
        strip.set(|x| {
            let next = here.get(x + 1).unwrap_or(&ZoneId::ROCK);
            [here[x], zone_between(here[x], *next, exits[x].has(Right))]
        });
        strip.dig(carving, lattice.node(first));
        if y + 1 < rows {
            let below = zones.row(y + 1);
            strip.set(|x| [zone_between(here[x], below[x], exits[x].has(Down)), ZoneId::ROCK]);
            strip.dig(carving, lattice.gap(first, Down));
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

/// One row across the lattice.
struct Strip {
    /// The zone in each column of nodes, and in the wall to its right.
    zones: Vec<[ZoneId; 2]>,
    /// For each column of cells, its place in the flattened `zones`.
    places: Vec<usize>,
}

impl Strip {
    fn new(lattice: &Lattice) -> Self {
        let (columns, width) = (lattice.count.width, lattice.node_size.width);
        let pitch = width + lattice.wall;
        let place = |x: i32| 2 * (x / pitch) as usize + usize::from(x % pitch >= width);
        Self {
            zones: vec![[ZoneId::ROCK; 2]; columns as usize],
            places: (0..columns * pitch - lattice.wall).map(place).collect(),
        }
    }

    fn set(&mut self, zones_at: impl Fn(usize) -> [ZoneId; 2]) {
        self.zones.iter_mut().enumerate().for_each(|(x, zones)| *zones = zones_at(x));
    }

    /// Digs the rows of `first`, from its left edge to the far side of the lattice.
    fn dig(&self, carving: &mut Carving, first: Rect) {
        let (zones, left) = (self.zones.as_flattened(), first.x as usize);
        for y in first.y..first.bottom() {
            let ids = &mut carving.zone_ids.row_mut(y)[left..];
            ids.iter_mut().zip(&self.places).for_each(|(id, &place)| *id = zones[place].0);
            for (kind, &id) in carving.cells.row_mut(y)[left..].iter_mut().zip(&*ids) {
                *kind = if id == ZoneId::ROCK.0 { CellKind::Solid } else { CellKind::Corridor };
            }
        }
    }
}
