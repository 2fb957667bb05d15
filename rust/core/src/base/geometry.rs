//! Cells, sizes, rectangles and directions. X grows to the right and Y downward.

use std::fmt::{self, Debug};
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// The longest side of a map, in cells.
pub const MAX_SIDE: i32 = 4096;

/// A position on the map, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// The eight neighbours' offsets, clockwise from the right. Even indexes are sides.
    pub const AROUND: [Cell; 8] = [
        Cell::new(1, 0),
        Cell::new(1, 1),
        Cell::new(0, 1),
        Cell::new(-1, 1),
        Cell::new(-1, 0),
        Cell::new(-1, -1),
        Cell::new(0, -1),
        Cell::new(1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next cell in `direction`.
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    /// The four cells that share a side with this one.
    pub fn neighbors(self) -> [Cell; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The number of steps to `other` with nothing in the way.
    pub fn steps_to(self, other: Cell) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The square of the straight-line distance to `other`.
    pub fn distance_squared(self, other: Cell) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Swaps the axes.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Cell {
    type Output = Cell;
    fn mul(self, factor: i32) -> Cell {
        Cell::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the four ways to step, clockwise as seen on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    pub fn offset(self) -> Cell {
        Cell::AROUND[self as usize * 2]
    }

    /// This direction after some clockwise quarter turns.
    #[must_use]
    pub fn turned(self, quarter_turns: i32) -> Self {
        Self::ALL[(self as i32 + quarter_turns).rem_euclid(4) as usize]
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    /// Right or down, whichever is at a right angle to this direction. A doorway's cells run that
    /// way.
    #[must_use]
    pub fn across(self) -> Self {
        if self.is_horizontal() { Self::Down } else { Self::Right }
    }
}

/// A width and a height in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: i32) -> Self {
        Self::new(side, side)
    }

    /// The number of cells; 0 if a side is negative.
    pub fn area(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    /// Whether `cell` lies in a grid of this size, which is not negative.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    pub fn fits_in(self, other: Size) -> bool {
        self.width <= other.width && self.height <= other.height
    }

    /// Swaps the axes.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.width, self.height)
    }
}

/// A range of whole numbers, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub min: i32,
    pub max: i32,
}

impl Span {
    pub const fn new(min: i32, max: i32) -> Self {
        Self { min, max }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.min, self.max)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn at(top_left: Cell, size: Size) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }

    /// The rectangle of one cell.
    pub const fn of(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self::of(a).union(Self::of(b))
    }

    /// The smallest rectangle that holds all `cells`. It is empty if there are none.
    pub fn around(cells: &[Cell]) -> Self {
        cells.iter().copied().map(Self::of).reduce(Self::union).unwrap_or_default()
    }

    pub fn top_left(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn center(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    pub fn encloses(self, other: Rect) -> bool {
        self.union(other) == self
    }

    pub fn intersects(self, other: Rect) -> bool {
        (self.x.max(other.x) < self.right().min(other.right()))
            & (self.y.max(other.y) < self.bottom().min(other.bottom()))
    }

    /// The cells in both rectangles. An empty result has no negative side.
    #[must_use]
    pub fn intersection(self, other: Rect) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Rect) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right - x, bottom - y)
    }

    /// Larger by `margin` on every side. A negative margin shrinks the rectangle.
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    #[must_use]
    pub fn moved(self, offset: Cell) -> Self {
        Self::at(self.top_left() + offset, self.size())
    }

    /// The outermost row or column on that side.
    #[must_use]
    pub fn edge(self, side: Direction) -> Self {
        match side {
            Direction::Right => Self { x: self.right() - 1, width: 1, ..self },
            Direction::Down => Self { y: self.bottom() - 1, height: 1, ..self },
            Direction::Left => Self { width: 1, ..self },
            Direction::Up => Self { height: 1, ..self },
        }
    }

    /// Swaps the axes, so that code written for one axis serves the other.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x, self.height, self.width)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // Not a `flat_map`, which is slow wherever cells are taken one at a time.
        let mut next = Cell::new(self.x, if self.is_empty() { self.bottom() } else { self.y });
        std::iter::from_fn(move || {
            let cell = Some(next).filter(|cell| cell.y < self.bottom())?;
            let is_last = cell.x + 1 == self.right();
            next =
                if is_last { Cell::new(self.x, cell.y + 1) } else { Cell::new(cell.x + 1, cell.y) };
            Some(cell)
        })
    }
}
