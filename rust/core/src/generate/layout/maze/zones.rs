//! Divides a finished maze into rooms, dead ends and stretches of corridor.

use super::dead_ends::tips;
use crate::base::grid::{BitGrid, Grid};
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::layout::lattice::Links;
use crate::map::AreaKind;
use crate::{Cell, Rect};

/// The nodes of a stretch: about as much floor as a room has.
const STRETCH_NODES: usize = 16;
/// A stretch with fewer nodes than this is merged into a neighbouring stretch.
const MIN_STRETCH_NODES: usize = 5;

/// Rock, or a node that no zone has claimed yet.
const UNCLAIMED: ZoneId = ZoneId::ROCK;

/// The zone of each node. A new zone is added to `carving` for each stretch.
pub fn divide(links: &Links, rooms: &[Rect], carving: &mut Carving) -> Grid<ZoneId> {
    let mut zones = Grid::new(links.size(), UNCLAIMED);
    rooms.iter().for_each(|&room| zones.fill(room, ZoneId::ROOMS));
    claim_dead_ends(&mut zones, links);
    let mut stretch = Vec::new();
    BitGrid::of(links, |exits| !exits.is_empty()).cells().for_each(|node| {
        if zones[node] == UNCLAIMED {
            let zone = carving.add_zone(Zone::of(AreaKind::Corridor));
            claim_stretch(&mut zones, links, node, zone, &mut stretch);
        }
    });
    zones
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
