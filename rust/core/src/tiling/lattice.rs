//! Where a map's cells lie in a layer.

use crate::Cell;

/// How a tile set numbers its cells.
///
/// In Godot's stacked and stairs layouts, isometric cells whose coordinates differ by one may
/// touch only at a corner. The map is laid along the diamond's sides instead, so that every step
/// on the map is a step on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    /// Map cells are the layer's own: square, hexagonal and diamond layouts.
    #[default]
    Direct,
    /// Every other row is shifted, or every other column if `vertical`. With `offset`, the even
    /// rows or columns are the shifted ones.
    Stacked {
        vertical: bool,
        offset: bool,
    },
    StairsRight,
    StairsDown,
}

impl Lattice {
    /// The layer's coordinates of a map cell.
    pub fn to_layer(self, cell: Cell) -> Cell {
        // The cell's place on the screen, in half tiles.
        let (across, down) = (cell.x.wrapping_sub(cell.y), cell.x.wrapping_add(cell.y));
        match self {
            Self::Direct => cell,
            Self::Stacked { vertical: false, offset } => {
                Cell::new(across.wrapping_add(offset.into()) >> 1, down)
            }
            Self::Stacked { vertical: true, offset } => {
                Cell::new(across, down.wrapping_add(offset.into()) >> 1)
            }
            Self::StairsRight => Cell::new(cell.y.wrapping_neg(), down),
            Self::StairsDown => Cell::new(across, cell.y),
        }
    }

    /// The map cell at the layer's coordinates.
    pub fn to_map(self, at: Cell) -> Cell {
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        // `across` and `down` add up to an even number, which restores the bit that the shift
        // dropped.
        let doubled = |half: i64, other: i64, offset| {
            2 * half + if offset { -(other & 1) } else { other & 1 }
        };
        let (across, down) = match self {
            Self::Direct => return at,
            Self::Stacked { vertical: false, offset } => (doubled(x, y, offset), y),
            Self::Stacked { vertical: true, offset } => (x, doubled(y, x, offset)),
            Self::StairsRight => (2 * x + y, y),
            Self::StairsDown => (x, 2 * y + x),
        };
        Cell::new(((across + down) / 2) as i32, ((down - across) / 2) as i32)
    }
}
