//! Procedural rooms: four size classes, five forms, and connectors where there is space.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::forms::{Form, MOST_RECTS};
use super::geometry::bounds_of;
use super::kit::Branching;
use super::part::{Part, PartConnector, Source};
use super::placed_parts::PlacedParts;
use super::settings::ConnectorLayout;
use super::size_class::SizeClass;
use crate::base::random::{Odds, Stream};
use crate::map::{AreaKind, Connector, Profile};
use crate::{Cell, Direction, Rect, Size};

/// The shortest side of a room, where the map allows it.
const MIN_SIDE: i32 = 3;

/// How many places are tried for each connector.
const CONNECTOR_TRIES: usize = 4;

/// Makes the procedural rooms of one attempt.
pub struct Rooms<'a> {
    layout: &'a ConnectorLayout,
    /// In hundredths of the usual size.
    scale: i32,
    /// How often each form was placed.
    uses: [i32; 5],
    widths: Odds<3>,
}

impl<'a> Rooms<'a> {
    pub fn new(layout: &'a ConnectorLayout, scale: i32) -> Self {
        Self { layout, scale, uses: [0; 5], widths: Odds::new(layout.width_weights) }
    }

    /// The first room, still without connectors. A huge room lies near the middle of the map, and
    /// any other room lies anywhere.
    pub fn first(&self, profile: Option<Profile>, rng: &mut Stream) -> Part {
        let inner = self.layout.frame.inner();
        let class = match profile {
            Some(Profile::Huge | Profile::Hub) => SizeClass::Huge,
            Some(Profile::Mixed) => SizeClass::Large,
            _ => SizeClass::draw(profile, rng),
        };
        let size = match profile {
            Some(Profile::Huge) => self.share_of_map(62, 78, rng),
            Some(Profile::Hub) => self.share_of_map(38, 48, rng),
            _ => self.size_of(class, rng),
        };
        let size = Size::new(size.width.min(inner.width), size.height.min(inner.height));
        let mut place = |spare: i32| {
            let margin = if class == SizeClass::Huge { spare * 2 / 5 } else { 0 };
            rng.between(margin, spare - margin)
        };
        let corner = Cell::new(place(inner.width - size.width), place(inner.height - size.height));
        let mut room = self.room(class, size, rng);
        room.footprint.iter_mut().for_each(|rect| *rect = rect.moved(inner.top_left() + corner));
        room
    }

    /// A room whose only connector joins `at`. The caller must check that the room fits.
    pub fn at(&self, at: Connector, class: SizeClass, rng: &mut Stream) -> Option<Part> {
        let counterpart = at.counterpart(self.layout.gap());
        let Size { width, height } = self.size_of(class, rng);
        // A door as wide as the wall would make the room look like part of the corridor.
        let side = at.width() + 2;
        let size = if at.facing.is_horizontal() {
            Size::new(width, height.max(side))
        } else {
            Size::new(width.max(side), height)
        };
        let mut room = self.room(class, size, rng);
        let own = site(&room, counterpart.facing, at.width(), rng)?;
        let offset = counterpart.rect.top_left() - own.rect.top_left();
        room.footprint.iter_mut().for_each(|rect| *rect = rect.moved(offset));
        room.connectors.push(PartConnector::new(counterpart));
        Some(room)
    }

    /// Counts the form of a room that is about to be placed, and adds the room's other connectors.
    pub fn finish(
        &mut self,
        room: &mut Part,
        branching: Branching,
        placed: &PlacedParts,
        rng: &mut Stream,
    ) {
        let Source::Room(class, form) = room.source else { return };
        self.uses[form as usize] += 1;
        let wanted = connector_count(class, room, branching, rng);
        let mut sides = Direction::ALL;
        rng.shuffle(&mut sides);
        // Each wall gets one connector before any wall gets a second.
        sides.sort_by_key(|&side| room.connectors().any(|own| own.facing == side));
        for side in sides.into_iter().cycle().take(wanted + sides.len()) {
            if room.connectors.len() < wanted
                && let Some(connector) = self.free_site(room, side, placed, rng)
            {
                room.connectors.push(PartConnector::new(connector));
            }
        }
    }

    /// A connector on that side with space in front, away from the room's other connectors.
    fn free_site(
        &self,
        room: &Part,
        side: Direction,
        placed: &PlacedParts,
        rng: &mut Stream,
    ) -> Option<Connector> {
        let width = rng.by_odds(&self.widths)? as i32 + 1;
        (0..CONNECTOR_TRIES).filter_map(|_| site(room, side, width, rng)).find(|connector| {
            let taken = connector.front(placed.gap).grown(placed.gap + 1);
            placed.is_clear(connector.front(placed.gap))
                && !room.connectors().any(|own| own.front(placed.gap).intersects(taken))
        })
    }

    fn size_of(&self, class: SizeClass, rng: &mut Stream) -> Size {
        let (long, short) = match class {
            SizeClass::Small => ((5, 7), (4, 5)),
            SizeClass::Medium => ((8, 12), (6, 9)),
            SizeClass::Large | SizeClass::Huge => ((14, 20), (10, 14)),
        };
        let mut side = |(min, max)| (rng.between(min, max) * self.scale / 100).max(MIN_SIDE);
        let size = Size::new(side(long), side(short));
        // A wide map gets more wide rooms, and a tall map more tall rooms.
        let inner = self.layout.frame.inner();
        let is_wide = rng.between(1, inner.width + inner.height) <= inner.width;
        select_unpredictable(is_wide, size, size.transposed())
    }

    /// Between `min` and `max` hundredths of each side of the map.
    fn share_of_map(&self, min: i32, max: i32, rng: &mut Stream) -> Size {
        let inner = self.layout.frame.inner();
        let mut side = |whole: i32| (whole * rng.between(min, max) / 100).max(MIN_SIDE);
        Size::new(side(inner.width), side(inner.height))
    }

    /// A room with its top left at (0, 0), in the least used form that its size allows.
    fn room(&self, class: SizeClass, size: Size, rng: &mut Stream) -> Part {
        let thickness = self.layout.frame.min_wall_thickness;
        let mut best = (i32::MAX, Form::Rectangle);
        for form in Form::ALL {
            if form.fits(size, thickness) {
                // Rectangles are the most common form, for contrast. A huge rectangle would look
                // empty.
                let cost = if form == Form::Rectangle { 2 } else { 4 };
                let is_dull = form == Form::Rectangle && class == SizeClass::Huge;
                let rank = self.uses[form as usize] * cost + rng.between(0, 7);
                best = select_unpredictable(!is_dull & (rank < best.0), (rank, form), best);
            }
        }
        let form = best.1;
        let footprint = form.floor(size, thickness, rng);
        Part {
            source: Source::Room(class, form),
            kind: AreaKind::Room,
            footprint,
            connectors: SmallVec::new(),
        }
    }
}

/// How many connectors a room should have, including its entrance.
fn connector_count(class: SizeClass, room: &Part, branching: Branching, rng: &mut Stream) -> usize {
    let (min, max) = match class {
        SizeClass::Small => (2, 4),
        SizeClass::Medium => (3, 4),
        SizeClass::Large => (4, 6),
        SizeClass::Huge => {
            let bounds = bounds_of(room.footprint.iter().copied());
            let count = ((bounds.width + bounds.height) / 6).clamp(5, 32);
            (count, count + 2)
        }
    };
    let count = match branching {
        Branching::More => max,
        Branching::Any => rng.between(min, max),
        Branching::Fewer => rng.between(min - 1, min),
    };
    count as usize
}

/// A random place for a connector in the outermost wall of that side, clear of its corners.
fn site(room: &Part, side: Direction, width: i32, rng: &mut Stream) -> Option<Connector> {
    // No branches: the processor cannot predict the side, or which rectangles reach it.
    let Cell { x, y } = side.offset();
    let reach = |it: &Rect| x * it.x + y * it.y + x.max(0) * it.width + y.max(0) * it.height;
    let length = |it: &Rect| x.abs() * it.height + y.abs() * it.width;
    let outermost = room.footprint.iter().map(reach).max()?;
    let (mut floors, mut count) = ([0; MOST_RECTS], 0);
    for (index, floor) in room.footprint.iter().enumerate() {
        floors[count] = index;
        count += usize::from((reach(floor) == outermost) & (length(floor) >= width + 2));
    }
    let wall = Connector::of_side(room.footprint[*rng.pick(&floors[..count])?], side);
    let along = side.across().offset();
    let first = wall.rect.top_left() + along * rng.between(1, wall.width() - width - 1);
    Some(Connector { rect: Rect::spanning(first, first + along * (width - 1)), facing: side })
}
