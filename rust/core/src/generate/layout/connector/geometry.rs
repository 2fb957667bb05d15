//! The rectangles of footprints, connectors and joints.

use smallvec::SmallVec;

use crate::map::Connector;
use crate::{Direction, Rect};

/// The cells next to one side of `rect`, `depth` deep.
pub fn beside(rect: Rect, way: Direction, depth: i32) -> Rect {
    // No branches: the processor cannot predict a random direction.
    let axis = |first: i32, length: i32, sign: i32| {
        (first + sign.max(0) * length + sign.min(0) * depth, length + sign.abs() * (depth - length))
    };
    let ((x, width), (y, height)) =
        (axis(rect.x, rect.width, way.offset().x), axis(rect.y, rect.height, way.offset().y));
    Rect { x, y, width, height }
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
    pub(super) fn counterpart(self, gap: i32) -> Self {
        let rect = self.rect.moved(self.facing.offset() * (gap - 1));
        Self { rect, facing: self.facing.opposite() }
    }

    /// The floor of a straight piece of that length joined to this connector.
    pub(super) fn ahead(self, gap: i32, length: i32) -> Rect {
        beside(self.counterpart(gap).rect, self.facing, length)
    }

    /// The space in front of this connector: the first square of a corridor joined here.
    pub(super) fn front(self, gap: i32) -> Rect {
        self.ahead(gap, self.width())
    }
}

/// The rectangles that a part covers. Most parts are discarded candidates, so a few rectangles stay
/// off the heap.
pub type Footprint = SmallVec<[Rect; 4]>;
