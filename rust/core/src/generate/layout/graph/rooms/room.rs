//! A room at a place, and the doors in its walls.

use smallvec::SmallVec;

use crate::map::Connector;
use crate::{Cell, Direction, Rect};

/// Where a corridor leaves a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// The way out of the room.
    pub facing: Direction,
    /// The door's first column or row.
    pub at: i32,
}

#[derive(Clone, Debug)]
pub struct PlacedRoom {
    /// A generated room's floor, or the rectangle that a piece keeps for itself.
    pub rect: Rect,
    /// The best places for doors. A piece can have doors nowhere else.
    pub slots: SmallVec<[Door; 4]>,
    /// Which of its orientations a piece has. `None` for a generated room.
    pub orientation: Option<usize>,
}

/// The part of `cell` that changes along a wall that faces that way.
pub fn along_wall(cell: Cell, facing: Direction) -> i32 {
    if facing.is_horizontal() { cell.y } else { cell.x }
}

/// Where `rect` begins and ends, on an axis that grows in the direction `way`.
pub fn extent(rect: Rect, way: Direction) -> (i32, i32) {
    match way {
        Direction::Right => (rect.x, rect.right()),
        Direction::Down => (rect.y, rect.bottom()),
        Direction::Left => (-rect.right(), -rect.x),
        Direction::Up => (-rect.bottom(), -rect.y),
    }
}

/// The steps between two rectangles, 0 if they touch.
pub fn steps_between(a: Rect, b: Rect) -> i32 {
    let both = a.union(b);
    (both.width - a.width - b.width).max(0) + (both.height - a.height - b.height).max(0)
}

impl PlacedRoom {
    pub fn move_by(&mut self, offset: Cell) {
        self.rect = self.rect.moved(offset);
        self.slots.iter_mut().for_each(|slot| slot.at += along_wall(offset, slot.facing));
    }

    /// The first and the last place for a door in a wall, a cell away from the corners.
    pub fn door_range(&self, facing: Direction, width: i32) -> (i32, i32) {
        let end = Cell::new(self.rect.right(), self.rect.bottom());
        (along_wall(self.rect.top_left(), facing) + 1, along_wall(end, facing) - width - 1)
    }

    /// The top left of the square of a corridor's width that lies just inside `door`.
    pub fn inside(&self, Door { facing, at }: Door, width: i32) -> Cell {
        match facing {
            Direction::Right => Cell::new(self.rect.right() - width, at),
            Direction::Down => Cell::new(at, self.rect.bottom() - width),
            Direction::Left => Cell::new(self.rect.x, at),
            Direction::Up => Cell::new(at, self.rect.y),
        }
    }

    /// The cells of `door`, just outside the room.
    pub fn doorway(&self, Door { facing, at }: Door, width: i32) -> Connector {
        let rect = match facing {
            Direction::Right => Rect::new(self.rect.right(), at, 1, width),
            Direction::Down => Rect::new(at, self.rect.bottom(), width, 1),
            Direction::Left => Rect::new(self.rect.x - 1, at, 1, width),
            Direction::Up => Rect::new(at, self.rect.y - 1, width, 1),
        };
        Connector { rect, facing }
    }

    pub fn perimeter(&self) -> i32 {
        2 * (self.rect.width + self.rect.height)
    }

    /// How far `door` is from the top left corner, clockwise along the walls.
    pub fn around(&self, Door { facing, at }: Door) -> i32 {
        let rect = self.rect;
        match facing {
            Direction::Up => at - rect.x,
            Direction::Right => rect.width + at - rect.y,
            Direction::Down => rect.width + rect.height + rect.right() - at,
            Direction::Left => 2 * rect.width + rect.height + rect.bottom() - at,
        }
    }
}
