//! The faces of walls in three-quarter view, which may be several cells high.
//!
//! A face lies on the rock above a floor cell, so it never hides floor. One cell of rock stays for the
//! wall's top, and a wall that is too thin gets a lower face. With a height of 2:
//!
//! ```text
//! ^^^^^^......      ^ = top
//! ^1111^^^^...      1 = the face's upper row
//! ^0000000^ttt      0 = its lowest row
//! ^...........      t = a wall of one cell, which must show face and top at once
//! ```

use crate::map::CellReader;
use crate::{Cell, Direction};

/// The most cells that a face is high.
pub const MAX_FACE_HEIGHT: u8 = 3;

/// One cell of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceCell {
    /// Counted from the floor, from 0.
    pub row: u8,
    /// The height of this face, or 0 for a wall of one cell.
    pub rows: u8,
}

impl FaceCell {
    pub(super) const ALL: [Self; 7] = [
        Self { row: 0, rows: 0 },
        Self { row: 0, rows: 1 },
        Self { row: 0, rows: 2 },
        Self { row: 1, rows: 2 },
        Self { row: 0, rows: 3 },
        Self { row: 1, rows: 3 },
        Self { row: 2, rows: 3 },
    ];

    /// The place of this cell in [`Self::ALL`].
    pub(super) fn index(self) -> u8 {
        [0, 1, 2, 4][usize::from(self.rows)] + self.row
    }

    /// Whether `other`, which lies `down` rows further down the map, is part of the same rectangle.
    pub(super) fn joins(self, other: Self, down: i32) -> bool {
        self.rows == other.rows && i32::from(self.row) - down == i32::from(other.row)
    }
}

/// How many cells high the face is that stands on `foot`, if faces have that `height`. It is 0 for a
/// wall of one cell, and `None` unless `foot` is rock with floor or a surface below it.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::tiling::face_rows;
/// use dungeon_core::{Cell, Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("####\n####\n####\n#<>#\n####"), 1))?;
/// assert_eq!(face_rows(&map, Cell::new(1, 2), 3), Some(2), "one cell stays for the top");
/// assert_eq!(face_rows(&map, Cell::new(1, 1), 3), None);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn face_rows(map: &impl CellReader, foot: Cell, height: u8) -> Option<u8> {
    let is_rock = |&cell: &Cell| map.bounds().contains(cell) && map.is_rock(cell);
    let above = (1..=height.min(MAX_FACE_HEIGHT)).map(|up| foot - Cell::new(0, up.into()));
    (is_rock(&foot) && !map.is_rock(foot.step(Direction::Down)))
        .then(|| above.take_while(is_rock).count() as u8)
}
