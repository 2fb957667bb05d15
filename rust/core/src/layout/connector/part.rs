//! A piece at a place on the map, tried or placed, and the geometry of joints.

use smallvec::SmallVec;

use super::forms::Form;
use super::rooms::Class;
use crate::map::{AreaKind, Connector, Placement};
use crate::{Direction, Rect};

/// The cells next to one side of `rect`, `depth` deep.
pub fn beside(rect: Rect, way: Direction, depth: i32) -> Rect {
    match way {
        Direction::Right => Rect { x: rect.right(), width: depth, ..rect },
        Direction::Down => Rect { y: rect.bottom(), height: depth, ..rect },
        Direction::Left => Rect { x: rect.x - depth, width: depth, ..rect },
        Direction::Up => Rect { y: rect.y - depth, height: depth, ..rect },
    }
}

/// The smallest rectangle around `rects`.
pub fn bounds_of(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().reduce(Rect::union).unwrap_or_default()
}

impl Connector {
    /// The connector along one whole side of `floor`.
    pub(super) fn of_side(floor: Rect, facing: Direction) -> Self {
        Self { rect: beside(floor, facing, 1), facing }
    }

    /// The connector that would join this one across the gap.
    pub(super) fn mate(self, gap: i32) -> Self {
        let rect = self.rect.moved(self.facing.offset() * (gap - 1));
        Self { rect, facing: self.facing.opposite() }
    }

    /// The floor of a straight piece of that length joined to this connector.
    pub(super) fn ahead(self, gap: i32, length: i32) -> Rect {
        beside(self.mate(gap).rect, self.facing, length)
    }

    /// The space before this connector: the square that a corridor would begin with.
    pub(super) fn front(self, gap: i32) -> Rect {
        self.ahead(gap, self.width())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The piece at that index of the kit.
    Authored(usize, Placement),
    Room(Class, Form),
    Corridor,
    Alcove,
}

/// Names a [`Socket`] on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId {
    pub part: u32,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Plain wall, unless a connector comes to face it.
    Shut,
    /// Waiting for a piece. The space before it is kept clear.
    Open,
    Joined(SocketId),
}

/// A connector and what has become of it.
#[derive(Clone, Copy, Debug)]
pub struct Socket {
    pub connector: Connector,
    pub state: State,
}

impl Socket {
    pub fn new(connector: Connector) -> Self {
        Self { connector, state: State::Shut }
    }

    pub fn partner(&self) -> Option<SocketId> {
        if let State::Joined(partner) = self.state { Some(partner) } else { None }
    }
}

/// Most parts are only tried, so their few rectangles and sockets stay off the heap.
pub type Hull = SmallVec<[Rect; 4]>;

#[derive(Clone, Debug)]
pub struct Part {
    pub source: Source,
    pub kind: AreaKind,
    /// The cells that stay a gap away from other parts, which for a procedural one are its floor.
    /// The rectangles may overlap.
    pub hull: Hull,
    pub sockets: SmallVec<[Socket; 2]>,
}

impl Part {
    pub fn is_authored(&self) -> bool {
        matches!(self.source, Source::Authored(..))
    }

    pub fn connectors(&self) -> impl Iterator<Item = Connector> + Clone {
        self.sockets.iter().map(|socket| socket.connector)
    }

    /// The parts that this one is joined to.
    pub fn neighbors(&self) -> impl Iterator<Item = u32> {
        self.sockets.iter().filter_map(Socket::partner).map(|partner| partner.part)
    }

    /// Whether any of its hull lies within `distance` cells of `rect`.
    pub fn is_near(&self, rect: Rect, distance: i32) -> bool {
        self.hull.iter().any(|own| own.intersects(rect.grown(distance)))
    }
}
