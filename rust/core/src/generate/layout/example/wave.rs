//! The tiles that each cell of a block may still have.
//!
//! A cell loses a tile once a window around the cell has no pattern with that tile there. That can
//! take tiles from the cells of other windows, and so on.

use super::patterns::Patterns;
use super::tiles::{ROCK, Tiles};
use super::window::Window;
use crate::base::grid::Grid;
use crate::{Cell, Rect};

pub struct Wave {
    patterns: Patterns,
    /// The block and the decided cells around it that share a window with it.
    bounds: Rect,
    /// The cells of `bounds`, row by row. A window has the index of its top left cell.
    cells: Vec<Tiles>,
    /// The windows to check.
    pending: Vec<u32>,
    is_pending: Vec<bool>,
    /// Each change since [`Self::begin`], as the cell's index and what it had before.
    changes: Vec<(u32, Tiles)>,
}

impl Wave {
    pub fn new(patterns: Patterns) -> Self {
        let (bounds, cells, pending, is_pending, changes) = Default::default();
        Self { patterns, bounds, cells, pending, is_pending, changes }
    }

    /// The side of a pattern.
    pub fn side(&self) -> i32 {
        self.patterns.side
    }

    /// Gives the cells of `block` their `allowed` tiles, amid the other cells of `map`. False on a
    /// contradiction.
    pub fn begin(
        &mut self,
        map: &Grid<Tiles>,
        block: Rect,
        allowed: impl Fn(Cell) -> Tiles,
    ) -> bool {
        let margin = self.side() - 1;
        self.bounds = block.grown(margin);
        let tiles = |it| if block.contains(it) { allowed(it) } else { map.get(it).unwrap_or(ROCK) };
        self.cells.clear();
        // Every row of a window is read as four cells.
        self.cells.extend(self.bounds.cells().map(tiles).chain([0; 2]));
        self.is_pending.resize(self.cells.len(), false);
        self.changes.clear();
        let Rect { x, y, width, height } = self.bounds;
        for corner in Rect::new(x, y, width - margin, height - margin).cells() {
            self.add_pending(self.index_of(corner));
        }
        self.propagate()
    }

    pub fn get(&self, cell: Cell) -> Tiles {
        self.cells[self.index_of(cell)]
    }

    /// Gives `cell` that tile. On a contradiction it changes nothing, and gives false.
    pub fn decide(&mut self, cell: Cell, tile: Tiles) -> bool {
        let before = self.change_count();
        self.narrow(self.index_of(cell), tile);
        let is_possible = self.propagate();
        if !is_possible {
            self.undo_to(before);
        }
        is_possible
    }

    /// How often the example has `tile` in a place like that of `cell`. The window that counts has
    /// `cell` in the middle of its last row, and so sees decided cells before it and above it.
    pub fn weight_of(&mut self, cell: Cell, tile: Tiles) -> u32 {
        let (index, side) = (self.index_of(cell), self.side());
        let before = std::mem::replace(&mut self.cells[index], tile);
        let window = self.window(self.index_of(cell - Cell::new(side / 2, side - 1)));
        self.cells[index] = before;
        self.patterns.fit(window).weight
    }

    pub fn change_count(&self) -> usize {
        self.changes.len()
    }

    /// Goes back to the time of that [`Self::change_count`].
    pub fn undo_to(&mut self, count: usize) {
        self.changes.drain(count..).rev().for_each(|(index, it)| self.cells[index as usize] = it);
    }

    fn index_of(&self, cell: Cell) -> usize {
        ((cell.y - self.bounds.y) * self.bounds.width + cell.x - self.bounds.x) as usize
    }

    #[inline]
    fn window(&self, index: usize) -> Window {
        let (side, width) = (self.side() as usize, self.bounds.width as usize);
        let mask = u64::MAX >> (u64::BITS - Tiles::BITS * side as u32);
        let mut rows = [0; 4];
        for (y, row) in rows.iter_mut().enumerate().take(side) {
            let four = &self.cells[index + y * width..][..4];
            let [a, b, c, d] = [four[0], four[1], four[2], four[3]].map(u64::from);
            *row = (a | b << 16 | c << 32 | d << 48) & mask;
        }
        Window(rows)
    }

    #[inline]
    fn add_pending(&mut self, window: usize) {
        if !std::mem::replace(&mut self.is_pending[window], true) {
            self.pending.push(window as u32);
        }
    }

    fn narrow(&mut self, index: usize, tiles: Tiles) {
        self.changes.push((index as u32, std::mem::replace(&mut self.cells[index], tiles)));
        let (side, width) = (self.side() as usize, self.bounds.width as usize);
        for y in 0..side {
            (0..side).for_each(|x| self.add_pending(index - y * width - x));
        }
    }

    /// False if some window fits no pattern. No window is pending afterwards.
    fn propagate(&mut self) -> bool {
        let (width, mut next, mut is_possible) = (self.bounds.width as usize, 0, true);
        while let Some(&index) = self.pending.get(next) {
            let index = index as usize;
            if is_possible {
                let before = self.window(index);
                let fit = self.patterns.fit(before);
                is_possible = fit.weight > 0;
                for y in (0..4).filter(|_| is_possible) {
                    let mut lost = before.0[y] ^ fit.window.0[y];
                    while lost != 0 {
                        let x = lost.trailing_zeros() / Tiles::BITS;
                        lost &= !(u64::from(Tiles::MAX) << (Tiles::BITS * x));
                        let tiles = fit.window.get(Cell::new(x as i32, y as i32));
                        self.narrow(index + y * width + x as usize, tiles);
                    }
                }
            }
            self.is_pending[index] = false;
            next += 1;
        }
        self.pending.clear();
        is_possible
    }
}
