//! Carves a finished maze, divided into rooms, dead ends and stretches of corridor.

use super::dead_ends::tips;
use crate::carving::{Carving, Zone, ZoneId};
use crate::grid::Grid;
use crate::job::Job;
use crate::layout::Frame;
use crate::layout::lattice::{Lattice, Links, ONWARD};
use crate::map::AreaKind;
use crate::{Cell, CellKind, Direction, Rect, Result};

/// The nodes of a stretch: about as much floor as a room has.
const STRETCH_NODES: usize = 16;
/// What is left over between stretches goes to one of them if it has fewer nodes than this.
const MIN_STRETCH_NODES: usize = 5;

/// Stands for a node that no zone has claimed yet.
const UNCLAIMED: ZoneId = ZoneId::ROCK;

pub fn divide(
    frame: Frame,
    lattice: &Lattice,
    links: &Links,
    rooms: &[Rect],
    job: &mut Job,
) -> Result<Carving> {
    let mut carving = Carving::new(frame);
    let mut zones = Grid::new(links.size(), UNCLAIMED);
    for &room in rooms {
        zones.fill(room, ZoneId::ROOMS);
        carving.dig_room(lattice.block(room));
    }
    claim_dead_ends(&mut zones, links);

    let mut stretch = Vec::new();
    let Rect { width, height, .. } = links.bounds();
    for y in 0..height {
        let open = (0..width).map(|x| Cell::new(x, y)).filter(|&node| !links[node].is_empty());
        for node in open {
            if zones[node] == UNCLAIMED {
                let zone = carving.add_zone(Zone::of(AreaKind::Corridor));
                claim_stretch(&mut zones, links, node, zone, &mut stretch);
            }
            dig(&mut carving, lattice, links, &zones, node);
        }
        job.progress(0.75 + 0.25 * y as f32 / height as f32)?;
    }
    Ok(carving)
}

/// Claims each blind corridor from its tip to the first junction or room.
fn claim_dead_ends(zones: &mut Grid<ZoneId>, links: &Links) {
    for mut node in tips(links) {
        let mut onward = links[node];
        while zones[node] == UNCLAIMED && onward.count() <= 1 {
            zones[node] = ZoneId::DEAD_ENDS;
            let Some(way) = onward.iter().next() else { break };
            node = node.step(way);
            onward = links[node].without(way.opposite());
        }
    }
}

/// Claims the unclaimed nodes nearest to `first`. `stretch` is only a buffer.
fn claim_stretch(
    zones: &mut Grid<ZoneId>,
    links: &Links,
    first: Cell,
    zone: ZoneId,
    stretch: &mut Vec<Cell>,
) {
    stretch.clear();
    stretch.push(first);
    zones[first] = zone;
    let (mut head, mut neighbor) = (0, None);
    while head < stretch.len() && stretch.len() < STRETCH_NODES {
        let node = stretch[head];
        head += 1;
        for next in links[node].iter().map(|way| node.step(way)) {
            match zones[next] {
                UNCLAIMED => {
                    zones[next] = zone;
                    stretch.push(next);
                }
                ZoneId::ROOMS | ZoneId::DEAD_ENDS => {}
                other if other != zone => neighbor = Some(other),
                _ => {}
            }
        }
    }
    if let Some(neighbor) = neighbor.filter(|_| stretch.len() < MIN_STRETCH_NODES) {
        stretch.iter().for_each(|&node| zones[node] = neighbor);
    }
}

/// Digs a node and its links to the left and up, whose other ends have their zones already.
fn dig(carving: &mut Carving, lattice: &Lattice, links: &Links, zones: &Grid<ZoneId>, node: Cell) {
    let zone = zones[node];
    if zone != ZoneId::ROOMS {
        carving.set(lattice.node(node), CellKind::Corridor, zone);
    }
    for way in ONWARD.map(Direction::opposite).into_iter().filter(|&way| links[node].has(way)) {
        // A dead end reaches up to its junction, and a corridor up to its room.
        let owner = match (zone, zones[node.step(way)]) {
            (ZoneId::ROOMS, ZoneId::ROOMS) => continue,
            (ZoneId::ROOMS, other) | (_, other @ ZoneId::DEAD_ENDS) => other,
            _ => zone,
        };
        carving.set(lattice.gap(node, way), CellKind::Corridor, owner);
    }
}
