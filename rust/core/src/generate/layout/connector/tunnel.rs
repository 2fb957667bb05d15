//! A corridor dug straight ahead from a connector into another piece.

use super::corridors;
use super::geometry::beside;
use super::part::{ConnectorId, Part, Source};
use super::placed_parts::PlacedParts;
use crate::map::Connector;

pub struct Tunnel {
    corridor: Part,
    /// The part that the tunnel leads into, at `opening`.
    pub target: u32,
    pub opening: Connector,
    is_new_opening: bool,
}

impl Tunnel {
    /// The tunnel from `from` into the part that lies ahead within `reach` cells of corridor.
    pub fn find(from: ConnectorId, reach: i32, placed: &PlacedParts) -> Option<Self> {
        let (at, gap) = (placed[from].connector, placed.gap);
        let row = |depth: i32| at.ahead(gap, 1).moved(at.facing.offset() * depth);
        let length = (0..=reach).find(|&depth| !placed.is_clear(row(depth))).filter(|&n| n > 0)?;
        let target = placed.part_at(row(length + gap).top_left())?;
        let corridor = corridors::straight(at, gap, length);
        let opening = corridor.connectors[1].connector.counterpart(gap);

        let part = placed.part(target);
        let is_new_opening = !part.connectors().any(|own| own == opening);
        let leads_somewhere =
            target != from.part && !part.neighbors().any(|neighbor| neighbor == from.part);
        (leads_somewhere
            && (!is_new_opening || can_be_cut(part, opening))
            && placed.fits(&corridor))
        .then_some(Self { corridor, target, opening, is_new_opening })
    }

    pub fn dig(self, placed: &mut PlacedParts) {
        if self.is_new_opening {
            placed.add_connector(self.target, self.opening);
        }
        placed.place(self.corridor);
    }
}

/// Whether `opening` can be added to `part`. An authored piece never gets extra connectors.
fn can_be_cut(part: &Part, opening: Connector) -> bool {
    let (width, inward) = (opening.width(), opening.facing.opposite());
    let (depth, corner) = match part.source {
        Source::Room(..) => (1, 1),
        Source::Corridor if part.connectors[0].connector.width() == width => (width, 0),
        _ => return false,
    };
    // A room's door keeps clear of the room's corners.
    let along = inward.across().offset() * corner;
    let behind = beside(opening.rect, inward, depth);
    let behind = behind.moved(along).union(behind.moved(along * -1));
    part.footprint.iter().any(|floor| floor.encloses(behind))
        && !part.connectors().any(|own| own.rect.intersects(opening.rect.grown(1)))
}
