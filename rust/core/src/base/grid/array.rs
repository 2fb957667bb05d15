//! A value for each cell of a rectangle.

use std::ops::{Index, IndexMut};

use crate::{Cell, Rect, Size};

/// A value for each cell, row by row. Indexed by [`Cell`] or by position in that order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    pub(super) size: Size,
    pub(super) values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        Rect::at(Cell::default(), size).cells().map(value).for_each(|value| values.push(value));
        Self { size, values }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Cell::default(), self.size)
    }

    /// The value at `cell`, or `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.contains(cell).then(|| self[cell])
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.index_of(Cell::new(0, y))..][..self.size.width as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.index_of(Cell::new(0, y));
        &mut self.values[start..][..self.size.width as usize]
    }

    /// A copy of `count` rows from `first` on.
    pub(crate) fn rows(&self, first: i32, count: i32) -> Self {
        let size = Size::new(self.size.width, count);
        let values = self.values[self.index_of(Cell::new(0, first))..][..size.area()].to_vec();
        Self { size, values }
    }

    /// Two different rows at once.
    pub fn two_rows_mut(&mut self, rows: [i32; 2]) -> [&mut [T]; 2] {
        let width = self.size.width as usize;
        let ranges = rows.map(|y| y as usize * width..(y as usize + 1) * width);
        self.values.get_disjoint_mut(ranges).expect("the rows differ and lie in the grid")
    }

    /// Sets the cells of `rect` that lie in the grid.
    pub fn fill(&mut self, rect: Rect, value: T) {
        let rect = rect.intersection(self.bounds());
        // A fill of variable length is slow for a few cells, so two fixed ones cover a narrow row.
        match rect.width {
            _ if rect.is_empty() => {}
            1 => self.fill_rows(rect, |row| row[0] = value),
            2..4 => self.fill_rows(rect, |row| fill_ends::<T, 2>(row, value)),
            4..8 => self.fill_rows(rect, |row| fill_ends::<T, 4>(row, value)),
            8..=16 => self.fill_rows(rect, |row| fill_ends::<T, 8>(row, value)),
            _ => self.fill_rows(rect, |row| row.fill(value)),
        }
    }

    #[inline]
    fn fill_rows(&mut self, rect: Rect, fill: impl Fn(&mut [T])) {
        let (first, stride) = (self.index_of(rect.top_left()), self.size.width as usize);
        for row in 0..rect.height as usize {
            fill(&mut self.values[first + row * stride..][..rect.width as usize]);
        }
    }

    /// Whether a cell of `rect` that lies in the grid passes `test`.
    #[inline]
    pub fn any_in(&self, rect: Rect, test: impl Fn(T) -> bool) -> bool {
        let rect = rect.intersection(self.bounds());
        let row = |y| &self.values[self.index_of(Cell::new(rect.x, y))..][..rect.width as usize];
        !rect.is_empty() && (rect.y..rect.bottom()).any(|y| row(y).iter().any(|&it| test(it)))
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(change).collect() }
    }

    /// A cell whose value passes `test`, as few steps from `from` as possible.
    pub fn nearest_where(&self, from: Cell, test: impl Fn(T) -> bool) -> Option<Cell> {
        let diamond = |steps: i32| {
            let sides = move |y: i32| [y.abs() - steps, steps - y.abs()].map(|x| Cell::new(x, y));
            (-steps..=steps).flat_map(sides).map(move |offset| from + offset)
        };
        let mut cells = (0..self.size.width + self.size.height).flat_map(diamond);
        cells.find(|&cell| self.get(cell).is_some_and(&test))
    }

    /// The cells whose value passes `test`, row by row.
    pub fn cells_where(&self, test: impl Fn(T) -> bool + Copy) -> impl Iterator<Item = Cell> {
        (0..self.size.height).flat_map(move |y| {
            let passing = self.row(y).iter().enumerate().filter(move |(_, value)| test(**value));
            passing.map(move |(x, _)| Cell::new(x as i32, y))
        })
    }
}

/// Sets the first `N` and the last `N` values of `row`.
#[inline]
fn fill_ends<T: Copy, const N: usize>(row: &mut [T], value: T) {
    let last = row.len() - N;
    row[..N].fill(value);
    row[last..].fill(value);
}

impl<T> Grid<T> {
    pub fn index_of(&self, cell: Cell) -> usize {
        debug_assert!(Rect::at(Cell::default(), self.size).contains(cell), "{cell} is outside");
        cell.y as usize * self.size.width as usize + cell.x as usize
    }

    pub fn cell_of(&self, index: usize) -> Cell {
        Cell::new(index as i32 % self.size.width, index as i32 / self.size.width)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }
}
