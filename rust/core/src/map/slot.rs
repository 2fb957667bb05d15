//! The slots of a room grid.

use crate::{Cell, Direction, Rect};

/// A slot's place in [`Plan::slots`](super::Plan::slots).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotId(pub u32);

impl SlotId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place in a grid of rooms, with a room in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The slot's column and row.
    pub position: Cell,
    /// The slot's cells, including its half of the walls. Neighbouring slots touch and do not
    /// overlap.
    pub rect: Rect,
    pub exits: Exits,
}

/// The sides on which a slot or a maze node has an exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits(u8);

impl Exits {
    pub const NONE: Self = Self(0);

    /// A flag for each of [`Direction::ALL`].
    pub(crate) fn of_flags(flags: [bool; 4]) -> Self {
        Self(flags.into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(flag)))
    }

    pub fn has(self, way: Direction) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    #[must_use]
    pub fn with(self, way: Direction) -> Self {
        Self(self.0 | 1 << way as u8)
    }

    #[must_use]
    pub fn without(self, way: Direction) -> Self {
        Self(self.0 & !(1 << way as u8))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Clockwise from the right.
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let way = *Direction::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(way)
        })
    }
}

impl FromIterator<Direction> for Exits {
    fn from_iter<I: IntoIterator<Item = Direction>>(ways: I) -> Self {
        ways.into_iter().fold(Self::NONE, Self::with)
    }
}
