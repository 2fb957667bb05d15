//! Grows a level by joining a room, or else a corridor, to one open connector after another.

use std::collections::VecDeque;

use super::corridors;
use super::kit::{Branching, Kit, PieceFilter};
use super::part::{ConnectorId, Part, State};
use super::placed_parts::PlacedParts;
use super::rooms::Rooms;
use super::settings::ConnectorLayout;
use super::size_class::SizeClass;
use super::target::GrowthTarget;
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::map::{AreaKind, Connector};
use crate::{Cell, Result};

/// How many procedural rooms are tried directly at a connector.
const ROOM_TRIES: usize = 6;
/// How many procedural corridors are tried at a connector, and how many rooms beyond each.
const CORRIDOR_TRIES: usize = 10;
const ROOM_TRIES_BEYOND: usize = 2;
/// The most authored corridors in a row. The limit keeps corridors from filling a map that has no
/// space for a room.
const LONGEST_CHAIN: u32 = 5;
/// A required room is tried at the farthest of this many random connectors.
const FAR_DRAWS: usize = 12;
/// With fewer open connectors than this, growth prefers pieces that branch.
const FEW: usize = 3;
/// With this many open connectors, and more than there are rooms to come, growth avoids pieces that
/// branch.
const MANY: usize = 7;
/// The chance that a procedural corridor branches under [`Branching::Any`].
const BRANCH_CHANCE: f64 = 0.3;

/// One attempt at growing a level.
pub struct Growth<'a> {
    layout: &'a ConnectorLayout,
    kit: &'a Kit<'a>,
    pub target: GrowthTarget,
    rng: Stream,
    procedural: Rooms<'a>,
    /// The open connectors not yet tried, each with the number of corridors since the last room.
    frontier: VecDeque<(ConnectorId, u32)>,
    /// With this many rooms to spare or fewer, required pieces are tried first.
    urgency: i32,
    pub placed: PlacedParts,
    pub rooms: i32,
}

impl<'a> Growth<'a> {
    /// Required pieces normally wait for the second half of growth, which puts a boss room far from
    /// the start. With `is_urgent` they come first, while there is space.
    pub fn new(
        layout: &'a ConnectorLayout,
        kit: &'a Kit<'a>,
        target: GrowthTarget,
        is_urgent: bool,
        rng: Stream,
    ) -> Self {
        Self {
            layout,
            kit,
            target,
            rng,
            procedural: Rooms::new(layout, target.scale),
            frontier: VecDeque::new(),
            urgency: if is_urgent { target.rooms } else { target.rooms / 2 },
            placed: PlacedParts::new(layout),
            rooms: 0,
        }
    }

    /// Grows until the room count is reached or no connector is left to try. A connector where
    /// nothing fits stays open, which reserves the space for a dead end.
    pub async fn run(&mut self, job: &mut Job<'_>) -> Result<()> {
        job.checkpoint(0.0).await?;
        if let Some(room) = self.first_room() {
            self.place(None, room, 0);
        }
        let mut tried = 0_u32;
        while self.rooms < self.target.rooms
            && let Some((connector_id, chain)) = self.next_connector()
        {
            if self.placed[connector_id].state == State::Open {
                self.grow_from(connector_id, chain);
            }
            tried += 1;
            if tried.is_multiple_of(256) {
                job.checkpoint(0.8 * self.rooms as f32 / self.target.rooms as f32).await?;
            }
        }
        self.place_required_at_leftovers();
        Ok(())
    }

    /// How many required pieces are missing, and how many rooms.
    pub fn lack(&self) -> (i64, i32) {
        let missing = self.kit.entries.iter().map(|entry| i64::from(entry.missing(&self.placed)));
        (missing.sum(), self.target.rooms.min(self.kit.most_rooms()) - self.rooms)
    }

    /// Whether the level has its required pieces, and a cell each for the start and the exit.
    pub fn is_playable(&self) -> bool {
        let floor = self.placed.parts.iter().flat_map(|part| &part.footprint);
        self.lack().0 == 0 && floor.take(2).map(|rect| rect.size().area()).sum::<usize>() >= 2
    }

    fn first_room(&mut self) -> Option<Part> {
        let may_be_procedural =
            self.kit.has_procedural(AreaKind::Room) && self.rooms_to_spare() > 0;
        let is_procedural = may_be_procedural
            && (self.target.has_hub()
                || self.rng.chance(self.kit.procedural_chance(AreaKind::Room)));
        let authored = if is_procedural { None } else { self.authored_first_room() };
        authored.or_else(|| {
            may_be_procedural.then(|| self.procedural.first(self.target.profile, &mut self.rng))
        })
    }

    /// A room with a start spot, placed away from the border so that its connectors have space.
    fn authored_first_room(&mut self) -> Option<Part> {
        let inner = self.layout.frame.inner();
        let filter = self.filter(AreaKind::Room, self.rooms_to_spare() <= 0);
        let entries = self.kit.in_order(filter, &self.placed, &mut self.rng);
        entries.into_iter().filter(|entry| entry.has_start()).find_map(|entry| {
            let orientation =
                *self.rng.pick(&entry.orientations_within(inner).collect::<Vec<_>>())?;
            let mut place = |spare: i32| self.rng.between(spare / 5, spare - spare / 5);
            let (x, y) =
                (inner.width - orientation.bounds.width, inner.height - orientation.bounds.height);
            let corner = inner.top_left() + Cell::new(place(x), place(y));
            Some(entry.part(orientation, corner - orientation.bounds.top_left()))
        })
    }

    /// A random open connector, or a connector far from the start while a required room is missing.
    /// A hub grows breadth first, so that the hub has branches on all sides.
    fn next_connector(&mut self) -> Option<(ConnectorId, u32)> {
        let open = self.frontier.len();
        if open > 0 && self.is_urgent(AreaKind::Room) {
            let start = self.placed.part(0).footprint[0].center();
            let drawn = (0..FAR_DRAWS).map(|_| self.rng.index(open));
            let farthest = drawn.max_by_key(|&index| {
                self.placed[self.frontier[index].0].connector.rect.center().steps_to(start)
            })?;
            self.frontier.swap_remove_back(farthest)
        } else if open == 0 || self.target.has_hub() {
            self.frontier.pop_front()
        } else {
            self.frontier.swap_remove_back(self.rng.index(open))
        }
    }

    fn grow_from(&mut self, connector_id: ConnectorId, chain: u32) {
        let at = self.placed[connector_id].connector;
        let class = SizeClass::draw(self.target.profile, &mut self.rng);
        let leaves_room = self.placed.part(connector_id.part).kind == AreaKind::Room;
        let corridor_first = leaves_room && self.rng.chance(self.layout.corridor_chance)
            || self.is_urgent(AreaKind::Corridor);
        let takes_room = !leaves_room || self.layout.rooms_may_meet();

        if corridor_first && self.grow_corridor(at, class, chain) {
            return;
        }
        if takes_room && let Some(room) = self.room_at(at, class, ROOM_TRIES, None) {
            self.place(None, room, 0);
        } else if !corridor_first {
            self.grow_corridor(at, class, chain);
        }
    }

    fn grow_corridor(&mut self, at: Connector, class: SizeClass, chain: u32) -> bool {
        if chain < LONGEST_CHAIN
            && let Some(corridor) = self.authored_at(at, AreaKind::Corridor, |_| true)
        {
            self.place(None, corridor, chain + 1);
            return true;
        }
        if !self.kit.has_procedural(AreaKind::Corridor) {
            return false;
        }
        // A procedural corridor is placed only together with the room at its far end.
        for tried in 0..CORRIDOR_TRIES {
            let corridor =
                corridors::from(at, self.placed.gap, self.layout.corridor_length, &mut self.rng);
            let class = if tried < CORRIDOR_TRIES * 2 / 3 { class } else { class.smaller() };
            let end = corridor.connectors[1].connector;
            if self.placed.is_clear(end.front(self.placed.gap))
                && self.placed.fits(&corridor)
                && let Some(room) = self.room_at(end, class, ROOM_TRIES_BEYOND, Some(&corridor))
            {
                self.place(Some(corridor), room, 0);
                return true;
            }
        }
        false
    }

    /// A room that joins `at`, and keeps its distance from a `corridor` that is not placed yet.
    fn room_at(
        &mut self,
        at: Connector,
        class: SizeClass,
        tries: usize,
        corridor: Option<&Part>,
    ) -> Option<Part> {
        let gap = self.placed.gap;
        let legs = corridor.map_or(&[][..], |corridor| &corridor.footprint);
        let accepts = |room: &Part| !legs.iter().any(|&leg| room.is_near(leg, gap));
        let authored = self.authored_at(at, AreaKind::Room, accepts);
        if authored.is_some()
            || !self.kit.has_procedural(AreaKind::Room)
            || self.rooms_to_spare() <= 0
        {
            return authored;
        }
        (0..tries)
            .filter_map(|_| self.procedural.at(at, class, &mut self.rng))
            .find(|room| accepts(room) && self.placed.fits(room))
    }

    /// A piece of the kit that joins `at`. An urgently required piece comes first. `None` if no
    /// piece fits, or if chance chose a procedural piece.
    fn authored_at(
        &mut self,
        at: Connector,
        kind: AreaKind,
        accepts: impl Fn(&Part) -> bool + Copy,
    ) -> Option<Part> {
        self.kit.of_kind(kind).next()?;
        if self.is_urgent(kind)
            && let Some(part) = self.first_that_joins(at, self.filter(kind, true), accepts)
        {
            return Some(part);
        }
        let is_reserved = kind == AreaKind::Room && self.rooms_to_spare() <= 0;
        if is_reserved || self.rng.chance(self.kit.procedural_chance(kind)) {
            return None;
        }
        self.first_that_joins(at, self.filter(kind, false), accepts)
    }

    fn first_that_joins(
        &mut self,
        at: Connector,
        filter: PieceFilter,
        accepts: impl Fn(&Part) -> bool + Copy,
    ) -> Option<Part> {
        let entries = self.kit.in_order(filter, &self.placed, &mut self.rng);
        entries.into_iter().find_map(|entry| entry.join(at, &self.placed, accepts, &mut self.rng))
    }

    /// Places the procedural `corridor`, if any, then `part`, and opens the connectors of both.
    fn place(&mut self, corridor: Option<Part>, mut part: Part, chain: u32) {
        let branching = self.branching();
        let corridor = corridor.map(|mut corridor| {
            if branching == Branching::More
                || branching == Branching::Any && self.rng.chance(BRANCH_CHANCE)
            {
                corridors::add_branch(&mut corridor, &self.placed, &mut self.rng);
            }
            self.placed.place(corridor)
        });
        self.procedural.finish(&mut part, branching, &self.placed, &mut self.rng);
        self.rooms += i32::from(part.kind == AreaKind::Room);
        let part = self.placed.place(part);
        for index in corridor.into_iter().chain([part]) {
            for connector_id in self.placed.connectors_of(index) {
                if self.placed.open(connector_id) {
                    self.frontier.push_back((connector_id, chain));
                }
            }
        }
    }

    /// Required corridors and dead ends do not count as rooms, so they can be added after the room
    /// count is reached.
    fn place_required_at_leftovers(&mut self) {
        for kind in [AreaKind::Corridor, AreaKind::DeadEnd] {
            if self.kit.missing(kind, &self.placed) == 0 {
                continue;
            }
            let mut leftovers = self.placed.leftovers();
            self.rng.shuffle(&mut leftovers);
            for connector_id in leftovers {
                let (at, filter) = (self.placed[connector_id].connector, self.filter(kind, true));
                if self.placed[connector_id].state == State::Open
                    && let Some(part) = self.first_that_joins(at, filter, |_| true)
                {
                    self.place(None, part, 0);
                }
            }
        }
    }

    /// How many of the remaining rooms are not reserved for required pieces.
    fn rooms_to_spare(&self) -> i32 {
        self.target.rooms - self.rooms - self.kit.missing(AreaKind::Room, &self.placed)
    }

    fn is_urgent(&self, kind: AreaKind) -> bool {
        self.kit.missing(kind, &self.placed) > 0 && self.rooms_to_spare() <= self.urgency
    }

    fn filter(&self, kind: AreaKind, only_missing: bool) -> PieceFilter {
        let is_last_chance =
            self.frontier.is_empty() && (1..self.target.rooms - 1).contains(&self.rooms);
        PieceFilter { kind, branching: self.branching(), only_missing, is_last_chance }
    }

    fn branching(&self) -> Branching {
        let rooms_to_come = (self.target.rooms - self.rooms) as usize;
        match self.frontier.len() {
            open if open < FEW => Branching::More,
            open if open >= MANY && open > rooms_to_come => Branching::Fewer,
            _ => Branching::Any,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Stage;
    use crate::generate::layout::connector::{Outline, Piece};
    use crate::map::Profile;

    /// The mean number of connectors of the first piece of `kind` that growth chooses, with that
    /// many connectors open and ten rooms to come.
    fn mean_connectors(layout: &ConnectorLayout, kind: AreaKind, open: usize) -> f64 {
        let kit = Kit::new(layout).unwrap();
        let target = GrowthTarget { profile: Some(Profile::ManySmall), rooms: 10, scale: 100 };
        let at =
            Connector { rect: crate::Rect::new(25, 20, 1, 1), facing: crate::Direction::Right };
        let connectors = (0..200).map(|seed| {
            let rng = Stream::new(seed, 1, Stage::Layout, 0);
            let mut growth = Growth::new(layout, &kit, target, false, rng);
            growth.frontier = vec![(ConnectorId { part: 0, index: 0 }, 0); open].into();
            let part = match kind {
                AreaKind::Room => growth.room_at(at, SizeClass::Small, ROOM_TRIES, None),
                _ => growth.authored_at(at, kind, |_| true),
            };
            growth.place(None, part.unwrap(), 0);
            growth.placed.parts[0].connectors.len()
        });
        connectors.sum::<usize>() as f64 / 200.0
    }

    #[test]
    fn few_open_connectors_favor_pieces_that_branch_and_many_those_that_do_not() {
        let kit_of = |kind| {
            let texts = ["#####\n+.<.+\n#####", "##+##\n+.<.+\n##+##"];
            let pieces = texts.map(|text| Piece::new("", kind, Outline::Text(text.into()))).into();
            ConnectorLayout { pieces, ..ConnectorLayout::default() }
        };
        for (layout, kind) in [
            (ConnectorLayout::default(), AreaKind::Room),
            (kit_of(AreaKind::Room), AreaKind::Room),
            (kit_of(AreaKind::Corridor), AreaKind::Corridor),
        ] {
            let [few, some, many] = [1, 5, 12].map(|open| mean_connectors(&layout, kind, open));
            assert!(few > some + 0.3 && some > many + 0.3, "{kind:?}: {few}, {some}, {many}");
        }
    }
}
