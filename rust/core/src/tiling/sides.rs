//! Sets of a cell's four sides, and the turns that make a mesh fit one.

use crate::Direction;

/// A set of sides, with a bit for each [`Direction`].
pub type Sides = u8;
pub const RIGHT: Sides = 1;
pub const DOWN: Sides = 2;
pub const LEFT: Sides = 4;
pub const UP: Sides = 8;

pub fn sides_where(test: impl Fn(Direction) -> bool) -> Sides {
    Direction::ALL.into_iter().filter(|&way| test(way)).map(|way| 1 << way as u8).sum()
}

/// The quarter turns after which a mesh with the sides `own` has the sides `wanted`.
pub fn turns_to_fit(own: Sides, wanted: Sides) -> Option<u8> {
    (0..4).find(|&turns| (own | own << 4) >> turns & 15 == wanted)
}
