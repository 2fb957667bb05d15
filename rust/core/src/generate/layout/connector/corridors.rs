//! Procedural corridors. Each corridor is the trail of a square as wide as its connector, so the
//! width stays the same around every bend.

use smallvec::{SmallVec, smallvec};

use super::geometry::Footprint;
use super::part::{Part, PartConnector, Source};
use super::placed_parts::PlacedParts;
use crate::base::random::{Odds, Stream};
use crate::map::{AreaKind, Connector};
use crate::{Cell, Rect, Size, Span};

/// The odds of a corridor with no bend, one bend and two bends.
const BEND_ODDS: Odds<3> = Odds::new([6.0, 3.0, 1.0]);

/// The trail of a square whose top left passes through `corners`, with a connector at each end.
pub fn through(corners: &[Cell], ends: [Connector; 2]) -> Part {
    let square = |corner: Cell| Rect::at(corner, Size::square(ends[0].width()));
    let legs = corners.windows(2).map(|leg| square(leg[0]).union(square(leg[1])));
    corridor(legs.collect(), ends)
}

/// A corridor of that length straight on from `at`.
pub fn straight(at: Connector, gap: i32, length: i32) -> Part {
    let floor = at.ahead(gap, length);
    corridor(smallvec![floor], [at.counterpart(gap), Connector::of_side(floor, at.facing)])
}

fn corridor(footprint: Footprint, ends: [Connector; 2]) -> Part {
    let connectors = SmallVec::from_buf([PartConnector::new(ends[0]), PartConnector::new(ends[1])]);
    Part { source: Source::Corridor, kind: AreaKind::Corridor, footprint, connectors }
}

/// A random corridor from `at`: straight, or bent like an L or a Z. The second connector is the far
/// end. The caller must check that the corridor fits.
pub fn from(at: Connector, gap: i32, lengths: Span, rng: &mut Stream) -> Part {
    let bends = rng.by_odds(&BEND_ODDS).unwrap_or(0);
    let first = rng.between(lengths.min, lengths.max);
    if bends == 0 {
        return straight(at, gap, first);
    }
    let width = at.width();
    let aside = at.facing.turned(if rng.chance(0.5) { 1 } else { -1 });
    let start = at.front(gap).top_left();
    let bend = start + at.facing.offset() * (first - 1);
    // A leg shorter than the width would only look like a bulge.
    let turned = bend + aside.offset() * rng.between(lengths.min, lengths.max).max(width);
    let (end, way) = match bends {
        1 => (turned, aside),
        _ => (turned + at.facing.offset() * (rng.between(lengths.min, lengths.max) - 1), at.facing),
    };
    let exit = Connector::of_side(Rect::at(end, Size::square(width)), way);
    through(&[start, bend, turned, end][..bends + 2], [at.counterpart(gap), exit])
}

/// Adds a third connector, if there is space in front of the connector. In a bent corridor the
/// branch leads straight on past the first bend. In a straight corridor the branch turns off
/// halfway.
pub fn add_branch(corridor: &mut Part, placed: &PlacedParts, rng: &mut Stream) {
    let entrance = corridor.connectors[0].connector;
    let (way, width, leg) = (entrance.facing.opposite(), entrance.width(), corridor.footprint[0]);
    let length = if way.is_horizontal() { leg.width } else { leg.height };
    let branch = if corridor.footprint.len() > 1 {
        Connector::of_side(leg, way)
    } else if length >= width {
        let halfway = leg.top_left() + way.across().across().offset() * ((length - width) / 2);
        let aside = way.turned(if rng.chance(0.5) { 1 } else { -1 });
        Connector::of_side(Rect::at(halfway, Size::square(width)), aside)
    } else {
        return;
    };
    if placed.is_clear(branch.front(placed.gap)) {
        corridor.connectors.push(PartConnector::new(branch));
    }
}
