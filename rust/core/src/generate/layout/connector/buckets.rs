//! Finds the items near a rectangle, in a time that does not grow with the map.

use crate::base::grid::Grid;
use crate::{Cell, Rect, Size};

const SIDE: i32 = 16;
const END: u32 = u32::MAX;

/// Items listed by the squares of the map that they touch.
#[derive(Debug)]
pub struct Buckets<T> {
    /// The latest entry of each square.
    heads: Grid<u32>,
    /// An item, and the index of the previous entry in the same square.
    entries: Vec<(T, u32)>,
}

impl<T: Copy> Buckets<T> {
    pub fn new(map: Size) -> Self {
        let size = Size::new(map.width / SIDE + 1, map.height / SIDE + 1);
        Self { heads: Grid::new(size, END), entries: Vec::new() }
    }

    pub fn insert(&mut self, rect: Rect, item: T) {
        for square in self.squares(rect).cells() {
            self.entries.push((item, self.heads[square]));
            self.heads[square] = self.entries.len() as u32 - 1;
        }
    }

    /// Takes out the item that was inserted with `rect` and passes `test`.
    pub fn remove(&mut self, rect: Rect, test: impl Fn(&T) -> bool) {
        for square in self.squares(rect).cells() {
            let (mut later, mut next) = (None, self.heads[square]);
            while !test(&self.entries[next as usize].0) {
                (later, next) = (Some(next as usize), self.entries[next as usize].1);
            }
            let earlier = self.entries[next as usize].1;
            *later.map_or(&mut self.heads[square], |later| &mut self.entries[later].1) = earlier;
        }
    }

    /// Every item that touches `rect`. The result may include repeats and items that are farther
    /// away.
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = T> {
        let (mut squares, mut next) = (self.squares(rect).cells(), END);
        std::iter::from_fn(move || {
            while next == END {
                next = self.heads[squares.next()?];
            }
            let (item, earlier) = self.entries[next as usize];
            next = earlier;
            Some(item)
        })
    }

    fn squares(&self, rect: Rect) -> Rect {
        let square = |x: i32, y: i32| Cell::new(x.div_euclid(SIDE), y.div_euclid(SIDE));
        Rect::spanning(square(rect.x, rect.y), square(rect.right() - 1, rect.bottom() - 1))
            .intersection(self.heads.bounds())
    }
}
