//! The parts placed so far, and the rules for where the next part may go.

use std::ops::{Index, IndexMut};

use super::buckets::Buckets;
use super::geometry::bounds_of;
use super::part::{ConnectorId, Part, PartConnector, Source, State};
use super::settings::ConnectorLayout;
use crate::base::grid::BitGrid;
use crate::map::{AreaKind, Connector};
use crate::{Cell, Rect};

#[derive(Debug)]
pub struct PlacedParts {
    pub gap: i32,
    pub parts: Vec<Part>,
    /// How often each piece of the kit was placed.
    pub uses: Vec<i32>,
    inner: Rect,
    rooms_may_meet: bool,
    /// The cells within a gap of a part, where no other part may have floor.
    crowded: BitGrid,
    parts_by_place: Buckets<u32>,
    /// The connectors that are not joined, indexed by the space in front of them.
    connectors_by_place: Buckets<(ConnectorId, Rect)>,
}

impl PlacedParts {
    pub fn new(layout: &ConnectorLayout) -> Self {
        let size = layout.frame.size;
        Self {
            gap: layout.gap(),
            parts: Vec::new(),
            uses: vec![0; layout.pieces.len()],
            inner: layout.frame.inner(),
            rooms_may_meet: layout.rooms_may_meet(),
            crowded: BitGrid::new(size),
            parts_by_place: Buckets::new(size),
            connectors_by_place: Buckets::new(size),
        }
    }

    pub fn part(&self, index: u32) -> &Part {
        &self.parts[index as usize]
    }

    /// Whether `floor` is inside the border and a gap away from every part.
    #[inline]
    pub fn is_clear(&self, floor: Rect) -> bool {
        self.inner.encloses(floor) && !self.crowded.any_in(floor)
    }

    /// Whether `part` is clear of all other parts, and either joins or avoids every open connector.
    pub fn fits(&self, part: &Part) -> bool {
        if !part.footprint.iter().all(|&rect| self.is_clear(rect)) {
            return false;
        }
        let reach = bounds_of(part.footprint.iter().copied()).grown(self.gap);
        let blocks = |(id, front): (ConnectorId, Rect)| {
            reach.intersects(front)
                && part.is_near(front, self.gap)
                && self[id].state == State::Open
                && !part.connectors().any(|own| self.would_join(part.kind, own, id))
        };
        !self.connectors_by_place.near(reach).any(blocks)
    }

    fn would_join(&self, kind: AreaKind, connector: Connector, id: ConnectorId) -> bool {
        self[id].connector == connector.counterpart(self.gap)
            && (self.rooms_may_meet || [kind, self.part(id.part).kind] != [AreaKind::Room; 2])
    }

    /// Adds a part that fits, and joins each of its connectors that faces another connector. The
    /// remaining connectors are closed until [`PlacedParts::open`].
    pub fn place(&mut self, part: Part) -> u32 {
        let new = self.parts.len() as u32;
        if let Source::Authored(piece, _) = part.source {
            self.uses[piece] += 1;
        }
        part.footprint.iter().for_each(|rect| self.crowded.fill(rect.grown(self.gap), true));
        self.parts_by_place.insert(bounds_of(part.footprint.iter().copied()), new);
        let kind = part.kind;
        self.parts.push(part);

        for id in self.connectors_of(new) {
            let connector = self[id].connector;
            let behind = Rect::of(connector.rect.top_left() - connector.facing.offset());
            let facing = self.connectors_near(behind, connector.width()).find(|&(other, front)| {
                front.intersects(behind) && self.would_join(kind, connector, other)
            });
            match facing {
                Some((other, front)) => {
                    self.connectors_by_place.remove(front, |&(registered, _)| registered == other);
                    self[id].state = State::Joined(other);
                    self[other].state = State::Joined(id);
                }
                None => self.register(id),
            }
        }
        new
    }

    /// Opens a closed connector that has space in front. Returns whether the connector was opened.
    pub fn open(&mut self, id: ConnectorId) -> bool {
        let PartConnector { connector, state } = self[id];
        let opens = state == State::Closed && self.is_clear(connector.front(self.gap));
        if opens {
            self[id].state = State::Open;
        }
        opens
    }

    /// Gives a placed part one more connector.
    pub fn add_connector(&mut self, part: u32, connector: Connector) {
        let connectors = &mut self.parts[part as usize].connectors;
        let id = ConnectorId { part, index: connectors.len() as u32 };
        connectors.push(PartConnector::new(connector));
        self.register(id);
    }

    fn register(&mut self, id: ConnectorId) {
        let front = self[id].connector.front(self.gap);
        self.connectors_by_place.insert(front, (id, front));
    }

    pub fn connectors_of(&self, part: u32) -> impl Iterator<Item = ConnectorId> + use<> {
        (0..self.part(part).connectors.len() as u32).map(move |index| ConnectorId { part, index })
    }

    /// The unjoined connectors of that width whose front touches `rect`, each with its front. The
    /// result may include repeats and connectors that are farther away.
    pub fn connectors_near(
        &self,
        rect: Rect,
        width: i32,
    ) -> impl Iterator<Item = (ConnectorId, Rect)> {
        self.connectors_by_place.near(rect).filter(move |(_, front)| front.width == width)
    }

    /// The connectors that are still open.
    pub fn leftovers(&self) -> Vec<ConnectorId> {
        let all = (0..self.parts.len() as u32).flat_map(|part| self.connectors_of(part));
        all.filter(|&id| self[id].state == State::Open).collect()
    }

    /// The part whose footprint holds `cell`.
    pub fn part_at(&self, cell: Cell) -> Option<u32> {
        let cell = Rect::of(cell);
        self.parts_by_place.near(cell).find(|&part| self.part(part).is_near(cell, 0))
    }
}

impl Index<ConnectorId> for PlacedParts {
    type Output = PartConnector;
    fn index(&self, id: ConnectorId) -> &PartConnector {
        &self.part(id.part).connectors[id.index as usize]
    }
}

impl IndexMut<ConnectorId> for PlacedParts {
    fn index_mut(&mut self, id: ConnectorId) -> &mut PartConnector {
        &mut self.parts[id.part as usize].connectors[id.index as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;

    fn part(kind: AreaKind, floor: Rect, connectors: &[Connector]) -> Part {
        let connectors = connectors.iter().copied().map(PartConnector::new).collect();
        Part { source: Source::Corridor, kind, footprint: smallvec::smallvec![floor], connectors }
    }

    const EXIT: ConnectorId = ConnectorId { part: 0, index: 0 };

    /// A room on columns 5 to 9 and rows 5 to 9, with a closed connector at (10, 7).
    fn placed() -> PlacedParts {
        let mut placed = PlacedParts::new(&ConnectorLayout::default());
        let exit = Connector { rect: Rect::new(10, 7, 1, 1), facing: Direction::Right };
        placed.place(part(AreaKind::Room, Rect::new(5, 5, 5, 5), &[exit]));
        placed
    }

    #[test]
    fn a_part_stays_inside_the_border_and_a_gap_from_others() {
        let fits = |x, y| placed().fits(&part(AreaKind::Room, Rect::new(x, y, 3, 3), &[]));
        assert!(fits(12, 5) && fits(60, 36));
        assert!(!fits(8, 8), "overlaps");
        assert!(!fits(11, 5) && !fits(11, 11), "shares a wall or a corner");
        assert!(!fits(61, 36) && !fits(20, 0), "cuts the border");
    }

    #[test]
    fn only_a_part_that_joins_an_open_connector_may_stand_before_it() {
        let floor = Rect::new(12, 6, 3, 3);
        let with_entrance = |width| {
            let entrance = Connector { rect: Rect::new(11, 7, 1, width), facing: Direction::Left };
            part(AreaKind::Room, floor, &[entrance])
        };
        let mut placed = placed();
        assert!(placed.fits(&with_entrance(2)));
        assert!(placed.open(EXIT));
        assert!(!placed.fits(&part(AreaKind::Room, floor, &[])));
        assert!(!placed.fits(&with_entrance(2)), "the widths differ");
        assert!(placed.fits(&with_entrance(1)));
        placed.place(with_entrance(1));
        assert_eq!(placed[EXIT].partner(), Some(ConnectorId { part: 1, index: 0 }));
    }
}
