//! The storeys of a level, and the stairs between them.
//!
//! A level with storeys is still one [`Map`](crate::Map), called its sheet. The storeys follow each
//! other down the sheet, each with its own border:
//!
//! ```text
//! #########
//! #<..VVV.#   storey 0
//! #########
//! #########
//! #>..AAA.#   storey 1
//! #########
//! ```
//!
//! A stair is one step between its two landings. So distances, roles and locks count over the whole
//! level, and every id and index is the whole level's.

use super::spawn::SpawnKind;
use super::surface::Surface;
use crate::{Cell, Direction, Rect};

/// The most storeys of one level.
pub const MAX_STOREYS: i32 = 64;
/// The most stairs between two storeys.
pub const MAX_STAIRS: i32 = 8;
/// The most cells of one stair.
pub const MAX_STAIR_LENGTH: i32 = 16;

/// A straight stair from one storey to the next. Its cells are in a storey's own coordinates.
///
/// ```
/// use dungeon_core::map::Stair;
/// use dungeon_core::{Cell, Direction, Rect};
///
/// let stair = Stair { storey: 0, cells: Rect::new(4, 1, 3, 1), facing: Direction::Right };
/// assert_eq!([stair.from(), stair.to()], [Cell::new(3, 1), Cell::new(7, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stair {
    /// It leads from this storey to the next.
    pub storey: usize,
    /// They are not walkable on either storey.
    pub cells: Rect,
    /// The direction from [`Self::from`] to [`Self::to`].
    pub facing: Direction,
}

impl Stair {
    /// The landing on `storey`.
    pub fn from(self) -> Cell {
        let back = self.facing.opposite();
        self.cells.edge(back).top_left().step(back)
    }

    /// The landing on the next storey.
    pub fn to(self) -> Cell {
        self.cells.edge(self.facing).top_left().step(self.facing)
    }

    pub fn length(self) -> i32 {
        self.cells.width.max(self.cells.height)
    }

    /// For each of its two storeys: the storey, the landing, and the way from there onto the stair.
    pub fn ends(self) -> [(usize, Cell, Direction); 2] {
        [
            (self.storey, self.from(), self.facing),
            (self.storey + 1, self.to(), self.facing.opposite()),
        ]
    }
}

/// An opening in the floor of a room, above a room of another storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenHall {
    /// The higher of the two storeys.
    pub storey: usize,
    /// In a storey's own coordinates.
    pub cells: Rect,
}

/// How a sheet is divided into storeys, and what joins them.
///
/// ```
/// use dungeon_core::Cell;
/// use dungeon_core::map::Stack;
///
/// let stack = Stack { storey_count: 3, rows: 20, ..Stack::default() };
/// assert_eq!(stack.on_sheet(Cell::new(5, 2), 1), Cell::new(5, 22));
/// assert_eq!(stack.storey_of(Cell::new(5, 22)), 1);
/// assert_eq!(stack.above(1), Some(0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    /// At least 2.
    pub storey_count: usize,
    /// The height of each storey on the sheet.
    pub rows: i32,
    /// Whether each storey lies above the one before it.
    pub goes_up: bool,
    /// Sorted by storey. All have one length.
    pub stairs: Vec<Stair>,
    pub open_halls: Vec<OpenHall>,
}

impl Stack {
    pub fn storey_of(&self, on_sheet: Cell) -> usize {
        (on_sheet.y / self.rows).clamp(0, self.storey_count as i32 - 1) as usize
    }

    /// Where the cell (0, 0) of `storey` lies on the sheet.
    pub fn corner(&self, storey: usize) -> Cell {
        Cell::new(0, storey as i32 * self.rows)
    }

    pub fn on_sheet(&self, cell: Cell, storey: usize) -> Cell {
        cell + self.corner(storey)
    }

    /// The storey that lies on top of `storey`.
    pub fn above(&self, storey: usize) -> Option<usize> {
        self.beside(storey, self.goes_up)
    }

    /// The storey that `storey` lies on top of.
    pub fn below(&self, storey: usize) -> Option<usize> {
        self.beside(storey, !self.goes_up)
    }

    fn beside(&self, storey: usize, is_next: bool) -> Option<usize> {
        let other = if is_next { Some(storey + 1) } else { storey.checked_sub(1) };
        other.filter(|&other| other < self.storey_count)
    }

    /// The stairs that have a landing on `storey`.
    pub fn stairs_on(&self, storey: usize) -> &[Stair] {
        let first = self.stairs.partition_point(|stair| stair.storey + 1 < storey);
        &self.stairs[first..self.stairs.partition_point(|stair| stair.storey <= storey)]
    }

    /// Both landings of `stair`, on the sheet.
    pub fn landings(&self, stair: Stair) -> [Cell; 2] {
        stair.ends().map(|(storey, landing, _)| self.on_sheet(landing, storey))
    }

    /// The landing at the other end of the stair, if `cell` is a landing. Both are on the sheet.
    pub fn other_landing(&self, cell: Cell) -> Option<Cell> {
        self.stairs_on(self.storey_of(cell)).iter().find_map(|&stair| {
            let [from, to] = self.landings(stair);
            (cell == from).then_some(to).or((cell == to).then_some(from))
        })
    }

    /// Whether `stair` leads up from `storey`, which is one of its two.
    pub fn leads_up(&self, stair: Stair, storey: usize) -> bool {
        (stair.storey == storey) == self.goes_up
    }

    /// The kind, the cell on the sheet and the facing of the spawn on each landing.
    pub(crate) fn spawns(&self) -> impl Iterator<Item = (SpawnKind, Cell, Direction)> {
        self.stairs.iter().flat_map(move |&stair| {
            stair.ends().map(|(storey, landing, facing)| {
                let kind = SpawnKind::STAIRS[usize::from(!self.leads_up(stair, storey))];
                (kind, self.on_sheet(landing, storey), facing)
            })
        })
    }

    /// The cells of the sheet that stairs and openings cover, with the id of their surface.
    pub(crate) fn surfaces(&self) -> impl Iterator<Item = (Rect, &'static str)> {
        let of_stairs = self.stairs.iter().flat_map(move |&stair| {
            [stair.storey, stair.storey + 1].map(|storey| {
                let is_foot = self.leads_up(stair, storey);
                let id = if is_foot { Surface::STAIR_UP } else { Surface::STAIR_DOWN };
                (stair.cells.moved(self.corner(storey)), id)
            })
        });
        let halls = self.open_halls.iter();
        of_stairs.chain(halls.map(|it| (it.cells.moved(self.corner(it.storey)), Surface::OPENING)))
    }

    /// The cells of the sheet that lie under an open hall.
    pub(crate) fn under_halls(&self) -> impl Iterator<Item = Rect> {
        let halls = self.open_halls.iter();
        halls.filter_map(|hall| Some(hall.cells.moved(self.corner(self.below(hall.storey)?))))
    }

    /// The cells of the sheet from which another storey is reached or seen.
    pub(crate) fn shared_rects(&self) -> impl Iterator<Item = Rect> {
        self.surfaces().map(|(rect, _)| rect.grown(1)).chain(self.under_halls())
    }
}
