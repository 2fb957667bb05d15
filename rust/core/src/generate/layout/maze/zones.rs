//! Divides a finished maze into rooms, dead ends and stretches of corridor.

use std::hint::select_unpredictable;

use super::dead_ends::tips;
use crate::base::grid::{BitGrid, Grid};
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::layout::lattice::Links;
use crate::map::AreaKind;
use crate::{Direction, Rect};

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
    BitGrid::of(links, |exits| !exits.is_empty()).cells().for_each(|node| {
        if zones[node] == UNCLAIMED {
            let zone = carving.add_zone(Zone::of(AreaKind::Corridor));
            claim_stretch(zones.values_mut(), links, links.index_of(node), zone);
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

/// Claims the unclaimed nodes nearest to the node with the index `first`.
fn claim_stretch(zones: &mut [ZoneId], links: &Links, first: usize, zone: ZoneId) {
    // The last node to be read can add a node in each direction.
    let mut stretch = [first; STRETCH_NODES + 4];
    zones[first] = zone;
    let width = links.size().width as isize;
    let (mut head, mut length, mut neighbor) = (0, 1, zone);
    while head < length && length < STRETCH_NODES {
        let (node, exits) = (stretch[head], links[stretch[head]]);
        head += 1;
        // No branches: in a maze, the processor cannot predict them. A wall leads back to the node.
        for (way, step) in Direction::ALL.into_iter().zip([1, width, -1, -width]) {
            let next = select_unpredictable(exits.has(way), node.wrapping_add_signed(step), node);
            let other = zones[next];
            zones[next] = select_unpredictable(other == UNCLAIMED, zone, other);
            stretch[length] = next;
            length += usize::from(other == UNCLAIMED);
            let is_stretch = (other.index() > ZoneId::DEAD_ENDS.index()) & (other != zone);
            neighbor = select_unpredictable(is_stretch, other, neighbor);
        }
    }
    if length < MIN_STRETCH_NODES {
        stretch[..length].iter().for_each(|&node| zones[node] = neighbor);
    }
}
