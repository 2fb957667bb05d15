//! A grid without bounds, which takes memory only where it is used.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::{Cell, Rect};

/// Memory is taken in squares whose side is two to this power.
const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;
const AREA: usize = (SIDE * SIDE) as usize;

/// A cell of one [`SparseGrid`], whose value is found without a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u32);

impl Place {
    /// The four cells beside this one, if they lie in the same square.
    #[inline(always)]
    pub fn neighbors(self) -> Option<[Self; 4]> {
        let (index, side) = (self.0, SIDE as u32);
        let is_inner = |at: u32| at.wrapping_add(1) % side > 1;
        (is_inner(index) & is_inner(index / side))
            .then(|| [index + 1, index + side, index - 1, index - side].map(Self))
    }
}

#[derive(Clone, Debug)]
pub struct SparseGrid<T> {
    blank: T,
    /// Where each square begins in `values`.
    starts: FxHashMap<Cell, u32>,
    /// The cells of each square, in the order of `values`.
    squares: Vec<Rect>,
    values: Vec<T>,
}

impl<T: Copy> SparseGrid<T> {
    /// Every cell has the value `blank`.
    pub fn new(blank: T) -> Self {
        Self { blank, starts: FxHashMap::default(), squares: Vec::new(), values: Vec::new() }
    }

    pub fn get(&self, cell: Cell) -> T {
        let start = self.starts.get(&square_of(cell));
        start.map_or(self.blank, |start| self.values[(start + index_in_square(cell)) as usize])
    }

    pub fn place(&mut self, cell: Cell) -> Place {
        self.place_with(cell, |_, _| {})
    }

    /// As [`Self::place`]. If that takes a new square, `fill` gets its cells and its values, row by row.
    #[inline]
    pub fn place_with(&mut self, cell: Cell, fill: impl FnOnce(Rect, &mut [T])) -> Place {
        let start = *self.starts.entry(square_of(cell)).or_insert_with(|| {
            let (start, Cell { x, y }) = (self.values.len(), square_of(cell) * SIDE);
            self.squares.push(Rect::new(x, y, SIDE, SIDE));
            self.values.resize(start + AREA, self.blank);
            fill(Rect::new(x, y, SIDE, SIDE), &mut self.values[start..]);
            start as u32
        });
        Place(start + index_in_square(cell))
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        let index = place.0 as i32;
        self.squares[place.0 as usize / AREA].top_left()
            + Cell::new(index % SIDE, index / SIDE % SIDE)
    }

    /// The place at `offset` from `from`, if it lies in the same square.
    #[inline(always)]
    pub fn beside(&self, from: Place, offset: Cell) -> Option<Place> {
        let index = from.0 as i32;
        let local = Cell::new(index % SIDE, index / SIDE % SIDE) + offset;
        ((local.x | local.y) >> SHIFT == 0)
            .then(|| Place((index + offset.y * SIDE + offset.x) as u32))
    }

    /// Each cell in use, with its value. Some of them are blank.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.starts.iter().flat_map(|(&square, &start)| {
            let values = (0..).zip(&self.values[start as usize..][..AREA]);
            values.map(move |(at, &value)| (square * SIDE + Cell::new(at % SIDE, at / SIDE), value))
        })
    }
}

impl<T> Index<Place> for SparseGrid<T> {
    type Output = T;
    fn index(&self, place: Place) -> &T {
        &self.values[place.0 as usize]
    }
}

impl<T> IndexMut<Place> for SparseGrid<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self.values[place.0 as usize]
    }
}

fn square_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SHIFT, cell.y >> SHIFT)
}

fn index_in_square(cell: Cell) -> u32 {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as u32
}
