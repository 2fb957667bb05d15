//! The floor that is dug so far, for finding the floor nearest to a cut.

use super::tree::Split;
use crate::base::grid::BitGrid;
use crate::generate::carving::Carving;
use crate::{CellKind, Rect};

/// A carving with its open cells as bits, both by rows and by columns.
pub struct Floor<'a> {
    carving: &'a mut Carving,
    rows: BitGrid,
    columns: BitGrid,
}

/// The floor that is nearest to the cut in one row of a half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Face {
    /// The cells of rock between this floor and the cut.
    pub gap: i32,
    pub kind: CellKind,
}

impl Face {
    /// That of a row without floor.
    pub const NONE: Self = Self { gap: i32::MAX, kind: CellKind::Solid };
}

impl<'a> Floor<'a> {
    /// `rooms` are all that `carving` has.
    pub fn new(carving: &'a mut Carving, rooms: &[Rect]) -> Self {
        let (rows, mut columns) =
            (carving.open_cells(), BitGrid::new(carving.frame.size.transposed()));
        rooms.iter().for_each(|room| columns.fill(room.transposed(), true));
        Self { carving, rows, columns }
    }

    pub fn dig_corridor(&mut self, leg: Rect) {
        self.carving.dig_corridor(leg);
        let dug = leg.intersection(self.carving.frame.inner());
        self.rows.fill(dug, true);
        self.columns.fill(dug.transposed(), true);
    }

    /// The face in each row of the two halves, as [`Split::view`] shows them.
    pub fn faces(&self, split: &Split) -> [Vec<Face>; 2] {
        let (rect, cells) = (split.view(split.rect), self.carving.cells());
        let width = cells.size().width as usize;
        let (open, along, across) =
            if split.side_by_side { (&self.rows, 1, width) } else { (&self.columns, width, 1) };
        let face = |x: i32, y: i32, gap| Face {
            gap,
            kind: cells[x as usize * along + y as usize * across],
        };
        let before = |y| {
            let x = open.last_in_row(y, rect.x..split.cut);
            x.map_or(Face::NONE, |x| face(x, y, split.cut - 1 - x))
        };
        let after = |y| {
            let x = open.first_in_row(y, split.cut..rect.right());
            x.map_or(Face::NONE, |x| face(x, y, x - split.cut))
        };
        let rows = rect.y..rect.bottom();
        [rows.clone().map(before).collect(), rows.map(after).collect()]
    }
}
