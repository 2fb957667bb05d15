//! The parts placed so far, and the rules of where another may go.

use std::ops::{Index, IndexMut};

use super::ConnectorLayout;
use super::buckets::Buckets;
use super::part::{Part, Socket, SocketId, Source, State, bounds_of};
use crate::grid::BitGrid;
use crate::map::{AreaKind, Connector};
use crate::{Cell, Rect};

#[derive(Debug)]
pub struct Board {
    pub gap: i32,
    pub parts: Vec<Part>,
    /// How often each piece of the kit was placed.
    pub uses: Vec<i32>,
    inner: Rect,
    rooms_may_meet: bool,
    /// The cells within a gap of a part, where no other may have floor.
    crowded: BitGrid,
    parts_by_place: Buckets<u32>,
    /// The sockets that are not joined, by the space before them.
    sockets_by_place: Buckets<(SocketId, Rect)>,
}

impl Board {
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
            sockets_by_place: Buckets::new(size),
        }
    }

    pub fn part(&self, index: u32) -> &Part {
        &self.parts[index as usize]
    }

    /// Whether `floor` is inside the border and a gap away from every part.
    pub fn is_clear(&self, floor: Rect) -> bool {
        self.inner.encloses(floor) && !self.crowded.any_in(floor)
    }

    /// Whether `part` is clear of all others, and blocks no open connector that it does not join.
    pub fn fits(&self, part: &Part) -> bool {
        if !part.hull.iter().all(|&rect| self.is_clear(rect)) {
            return false;
        }
        let reach = bounds_of(part.hull.iter().copied()).grown(self.gap);
        let blocks = |(id, front): (SocketId, Rect)| {
            reach.intersects(front)
                && part.is_near(front, self.gap)
                && self[id].state == State::Open
                && !part.connectors().any(|own| self.would_join(part.kind, own, id))
        };
        !self.sockets_by_place.near(reach).any(blocks)
    }

    fn would_join(&self, kind: AreaKind, connector: Connector, id: SocketId) -> bool {
        self[id].connector == connector.mate(self.gap)
            && (self.rooms_may_meet || [kind, self.part(id.part).kind] != [AreaKind::Room; 2])
    }

    /// Adds a part that fits, and joins each connector of it that faces another.
    /// The rest are shut until [`Board::open`].
    pub fn place(&mut self, part: Part) -> u32 {
        let new = self.parts.len() as u32;
        if let Source::Authored(piece, _) = part.source {
            self.uses[piece] += 1;
        }
        part.hull.iter().for_each(|rect| self.crowded.fill(rect.grown(self.gap), true));
        self.parts_by_place.insert(bounds_of(part.hull.iter().copied()), new);
        let kind = part.kind;
        self.parts.push(part);

        for id in self.sockets_of(new) {
            let connector = self[id].connector;
            let behind = Rect::of(connector.rect.top_left() - connector.facing.offset());
            let facing = self.sockets_near(behind, connector.width()).find(|&(other, front)| {
                front.intersects(behind) && self.would_join(kind, connector, other)
            });
            match facing {
                Some((other, front)) => {
                    self.sockets_by_place.remove(front, |&(filed, _)| filed == other);
                    self[id].state = State::Joined(other);
                    self[other].state = State::Joined(id);
                }
                None => self.file(id),
            }
        }
        new
    }

    /// Opens a shut socket, unless there is no space before it.
    pub fn open(&mut self, id: SocketId) -> bool {
        let Socket { connector, state } = self[id];
        let opens = state == State::Shut && self.is_clear(connector.front(self.gap));
        if opens {
            self[id].state = State::Open;
        }
        opens
    }

    /// Gives a placed part one more connector.
    pub fn add_socket(&mut self, part: u32, connector: Connector) {
        let sockets = &mut self.parts[part as usize].sockets;
        let id = SocketId { part, index: sockets.len() as u32 };
        sockets.push(Socket::new(connector));
        self.file(id);
    }

    fn file(&mut self, id: SocketId) {
        let front = self[id].connector.front(self.gap);
        self.sockets_by_place.insert(front, (id, front));
    }

    pub fn sockets_of(&self, part: u32) -> impl Iterator<Item = SocketId> + use<> {
        (0..self.part(part).sockets.len() as u32).map(move |index| SocketId { part, index })
    }

    /// At least the unjoined sockets of that width whose front touches `rect`, each with its front,
    /// some of them more than once.
    pub fn sockets_near(&self, rect: Rect, width: i32) -> impl Iterator<Item = (SocketId, Rect)> {
        self.sockets_by_place.near(rect).filter(move |(_, front)| front.width == width)
    }

    /// The sockets that are still open.
    pub fn leftovers(&self) -> Vec<SocketId> {
        let all = (0..self.parts.len() as u32).flat_map(|part| self.sockets_of(part));
        all.filter(|&id| self[id].state == State::Open).collect()
    }

    /// The part whose hull holds `cell`.
    pub fn part_at(&self, cell: Cell) -> Option<u32> {
        let cell = Rect::of(cell);
        self.parts_by_place.near(cell).find(|&part| self.part(part).is_near(cell, 0))
    }
}

impl Index<SocketId> for Board {
    type Output = Socket;
    fn index(&self, id: SocketId) -> &Socket {
        &self.part(id.part).sockets[id.index as usize]
    }
}

impl IndexMut<SocketId> for Board {
    fn index_mut(&mut self, id: SocketId) -> &mut Socket {
        &mut self.parts[id.part as usize].sockets[id.index as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;

    fn part(kind: AreaKind, floor: Rect, connectors: &[Connector]) -> Part {
        let sockets = connectors.iter().copied().map(Socket::new).collect();
        Part { source: Source::Corridor, kind, hull: smallvec::smallvec![floor], sockets }
    }

    const EXIT: SocketId = SocketId { part: 0, index: 0 };

    /// A room on columns 5 to 9 and rows 5 to 9, with a shut connector at (10, 7).
    fn board() -> Board {
        let mut board = Board::new(&ConnectorLayout::default());
        let exit = Connector { rect: Rect::new(10, 7, 1, 1), facing: Direction::Right };
        board.place(part(AreaKind::Room, Rect::new(5, 5, 5, 5), &[exit]));
        board
    }

    #[test]
    fn a_part_stays_inside_the_border_and_a_gap_from_others() {
        let fits = |x, y| board().fits(&part(AreaKind::Room, Rect::new(x, y, 3, 3), &[]));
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
        let mut board = board();
        assert!(board.fits(&with_entrance(2)));
        assert!(board.open(EXIT));
        assert!(!board.fits(&part(AreaKind::Room, floor, &[])));
        assert!(!board.fits(&with_entrance(2)), "the widths differ");
        assert!(board.fits(&with_entrance(1)));
        board.place(with_entrance(1));
        assert_eq!(board[EXIT].partner(), Some(SocketId { part: 1, index: 0 }));
    }
}
