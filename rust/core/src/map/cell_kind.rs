//! What a cell of a map is.

/// The numbers are the `CELL_` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum CellKind {
    /// Rock that nobody sees, or a cell under a surface that is not walkable.
    #[default]
    Solid = 0,
    /// Rock with floor or a surface among its eight neighbours.
    Wall = 1,
    Room = 2,
    Corridor = 3,
    Door = 4,
}

impl CellKind {
    pub const ALL: [Self; 5] = [Self::Solid, Self::Wall, Self::Room, Self::Corridor, Self::Door];

    pub fn is_walkable(self) -> bool {
        self >= Self::Room
    }
}
