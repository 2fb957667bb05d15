//! One bit a cell, so that one instruction works on 64 cells.

use std::ops::Range;

use super::array::Grid;
use super::pack::pack;
use super::run::Run;
use crate::{Cell, Direction, Rect, Size};

/// A set of cells. Bit `i` of a row's word `w` is column `64 * w + i`; bits past the width are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// An empty set.
    pub fn new(size: Size) -> Self {
        let stride = (size.width as usize).div_ceil(64);
        Self { size, stride, words: vec![0; stride * size.height as usize] }
    }

    /// The cells of `rect`.
    pub fn of_rect(size: Size, rect: Rect) -> Self {
        let mut bits = Self::new(size);
        bits.fill(rect, true);
        bits
    }

    /// The cells of `grid` whose value passes `test`.
    pub fn of<T: Copy>(grid: &Grid<T>, test: impl Fn(T) -> bool) -> Self {
        let mut bits = Self::new(grid.size());
        for y in 0..grid.size().height {
            pack([grid.row(y)], |[value]| test(value), bits.row_mut(y));
        }
        bits
    }

    /// As [`Self::of`], for the cells of `window`, whose top left becomes (0, 0).
    pub fn of_window<T: Copy>(grid: &Grid<T>, window: Rect, test: impl Fn(T) -> bool) -> Self {
        let mut bits = Self::new(window.size());
        for y in 0..window.height {
            let row = &grid.row(window.y + y)[window.x as usize..window.right() as usize];
            pack([row], |[value]| test(value), bits.row_mut(y));
        }
        bits
    }

    /// The cells of `grid` whose value differs from that of the cell to their left.
    pub fn changes_in_rows<T: Copy + PartialEq>(grid: &Grid<T>) -> Self {
        let mut bits = Self::new(grid.size());
        for y in 0..grid.size().height {
            pack([&grid.row(y)[1..], grid.row(y)], |[a, b]| a != b, bits.row_mut(y));
        }
        bits.shifted(Direction::Right)
    }

    /// The cells of `grid` whose value differs from that of the cell above them.
    pub fn changes_in_columns<T: Copy + PartialEq>(grid: &Grid<T>) -> Self {
        let mut bits = Self::new(grid.size());
        for y in 1..grid.size().height {
            pack([grid.row(y - 1), grid.row(y)], |[a, b]| a != b, bits.row_mut(y));
        }
        bits
    }

    /// `set` where a cell is in the set and `clear` elsewhere.
    pub fn to_grid<T: Copy>(&self, set: T, clear: T) -> Grid<T> {
        // The eight values for each possible byte, so that eight cells are copied at a time.
        let patterns: [[T; 8]; 256] = std::array::from_fn(|byte| {
            std::array::from_fn(|bit| if byte >> bit & 1 == 1 { set } else { clear })
        });
        let mut grid = Grid::new(self.size, clear);
        for y in 0..self.size.height {
            let row = self.row(y);
            let pattern = |i: usize| &patterns[usize::from((row[i / 8] >> (i % 8 * 8)) as u8)];
            let (eights, rest) = grid.row_mut(y).as_chunks_mut();
            eights.iter_mut().enumerate().for_each(|(i, eight)| *eight = *pattern(i));
            if !rest.is_empty() {
                rest.copy_from_slice(&pattern(eights.len())[..rest.len()]);
            }
        }
        grid
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Cell::default(), self.size)
    }

    /// The words of all rows, one row after another.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Bits past the width must stay 0.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    /// The words of a row. Bits past the width must stay 0.
    pub fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[y as usize * self.stride..][..self.stride]
    }

    /// False outside the grid.
    pub fn get(&self, cell: Cell) -> bool {
        self.bounds().contains(cell)
            && self.row(cell.y)[cell.x as usize / 64] >> (cell.x % 64) & 1 == 1
    }

    /// Sets or clears `cell`, which lies in the grid.
    pub fn set(&mut self, cell: Cell, value: bool) {
        debug_assert!(self.bounds().contains(cell), "{cell} is outside");
        let word = &mut self.words[cell.y as usize * self.stride + cell.x as usize / 64];
        *word = *word & !(1 << (cell.x % 64)) | u64::from(value) << (cell.x % 64);
    }

    /// Sets or clears the cells of `rect` that lie in the grid.
    pub fn fill(&mut self, rect: Rect, value: bool) {
        let rect = rect.intersection(self.bounds());
        for (column, mask) in masks(rect) {
            for y in rect.y..rect.bottom() {
                let word = &mut self.words[y as usize * self.stride + column];
                *word = if value { *word | mask } else { *word & !mask };
            }
        }
    }

    /// Whether any cell of `rect` is set.
    #[inline]
    pub fn any_in(&self, rect: Rect) -> bool {
        let rect = rect.intersection(self.bounds());
        masks(rect).any(|(column, mask)| {
            // Most rectangles are small, so an early exit from the rows costs more time than it
            // saves.
            let word = |y: i32| self.words[y as usize * self.stride + column];
            (rect.y..rect.bottom()).fold(0, |all, y| all | word(y)) & mask != 0
        })
    }

    /// The first of `columns` that is set in row `y`. They lie in the grid, and are at least one.
    #[inline]
    pub fn first_in_row(&self, y: i32, columns: Range<i32>) -> Option<i32> {
        let (row, mut i) = (self.row(y), columns.start as usize / 64);
        let mut word = row[i] & u64::MAX << (columns.start % 64);
        while word == 0 && (i as i32 + 1) * 64 < columns.end {
            i += 1;
            word = row[i];
        }
        Some(i as i32 * 64 + word.trailing_zeros() as i32).filter(|&x| x < columns.end)
    }

    /// As [`Self::first_in_row`], for the last.
    #[inline]
    pub fn last_in_row(&self, y: i32, columns: Range<i32>) -> Option<i32> {
        let (row, mut i) = (self.row(y), (columns.end - 1) as usize / 64);
        let mut word = row[i] & u64::MAX >> (63 - (columns.end - 1) % 64);
        while word == 0 && i as i32 * 64 > columns.start {
            i -= 1;
            word = row[i];
        }
        Some(i as i32 * 64 + 63 - word.leading_zeros() as i32).filter(|&x| x >= columns.start)
    }

    /// Calls `visit` with each column of `corners`, from left to right, at which a rectangle of `size`
    /// has no cell set. `corners` is one row, and all those rectangles lie in the grid.
    pub fn for_each_clear_corner(&self, corners: Rect, size: Size, mut visit: impl FnMut(i32)) {
        let column = |i: usize| {
            let rows = (corners.y..corners.y + size.height).map(|y| self.row(y));
            rows.fold(0, |all, row| all | row.get(i).unwrap_or(&0))
        };
        for (i, mask) in masks(corners) {
            let (mut blocked, mut pair) = (0, u128::from(column(i)));
            for shift in 0..size.width as usize {
                if shift % 64 == 0 {
                    pair |= u128::from(column(i + shift / 64 + 1)) << 64;
                }
                blocked |= pair as u64;
                pair >>= 1;
            }
            ones(mask & !blocked).for_each(|bit| visit((i as u32 * 64 + bit) as i32));
        }
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in both sets.
    #[must_use]
    pub fn and(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// The cells in either set.
    #[must_use]
    pub fn or(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    /// The cells of this set that are not in the other.
    #[must_use]
    pub fn without(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    #[must_use]
    pub fn inverted(&self) -> Self {
        Self::of_rect(self.size, self.bounds()).without(self)
    }

    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self
    }

    /// Every cell moved one step. Cells that leave the grid are dropped.
    #[must_use]
    pub fn shifted(&self, direction: Direction) -> Self {
        let mut moved = Self::new(self.size);
        let (stride, kept) = (self.stride, self.words.len() - self.stride);
        let rows = moved.words.chunks_mut(stride).zip(self.words.chunks(stride));
        match direction {
            Direction::Down => moved.words[stride..].copy_from_slice(&self.words[..kept]),
            Direction::Up => moved.words[..kept].copy_from_slice(&self.words[stride..]),
            Direction::Left => rows.for_each(|(to, from)| {
                to.iter_mut()
                    .enumerate()
                    .for_each(|(i, word)| *word = Self::right_neighbors(from, i));
            }),
            Direction::Right => rows.for_each(|(to, from)| {
                to.iter_mut()
                    .enumerate()
                    .for_each(|(i, word)| *word = Self::left_neighbors(from, i));
                to[stride - 1] &= u64::MAX >> (stride * 64 - self.size.width as usize);
            }),
        }
        moved
    }

    /// The cells in `window`, whose top left becomes (0, 0). It may reach outside the grid.
    #[must_use]
    pub fn window(&self, window: Rect) -> Self {
        let mut bits = Self::of_rect(window.size(), self.bounds().moved(window.top_left() * -1));
        for y in (-window.y).max(0)..window.height.min(self.size.height - window.y) {
            let row = self.row(window.y + y);
            let word = |i: i32| u128::from(row.get(i as usize).copied().unwrap_or(0));
            for (i, to) in (window.x.div_euclid(64)..).zip(bits.row_mut(y)) {
                *to &= ((word(i + 1) << 64 | word(i)) >> window.x.rem_euclid(64)) as u64;
            }
        }
        bits
    }

    /// The smallest rectangle around the set cells.
    pub fn extent(&self) -> Option<Rect> {
        let mut columns = Self::new(Size::new(self.size.width, 1));
        let mut rows: Option<(i32, i32)> = None;
        for y in (0..self.size.height).filter(|&y| self.row(y).iter().any(|&word| word != 0)) {
            columns.words.iter_mut().zip(self.row(y)).for_each(|(all, word)| *all |= word);
            rows = Some((rows.map_or(y, |rows| rows.0), y));
        }
        let ((top, bottom), left) = (rows?, columns.cells().next()?.x);
        Some(Rect::spanning(Cell::new(left, top), Cell::new(columns.cells().last()?.x, bottom)))
    }

    /// For each cell of word `i` of `row`, the cell to its left.
    pub fn left_neighbors(row: &[u64], i: usize) -> u64 {
        row[i] << 1 | if i > 0 { row[i - 1] >> 63 } else { 0 }
    }

    /// For each cell of word `i` of `row`, the cell to its right.
    pub fn right_neighbors(row: &[u64], i: usize) -> u64 {
        row[i] >> 1 | row.get(i + 1).map_or(0, |next| next << 63)
    }

    /// The cells whose four side neighbours are all set too.
    #[must_use]
    pub fn interior(&self) -> Self {
        Direction::ALL
            .into_iter()
            .fold(self.clone(), |bits, direction| bits.and(&self.shifted(direction)))
    }

    /// The set cells and their eight neighbours.
    #[must_use]
    pub fn grown(&self) -> Self {
        let wide = self.shifted(Direction::Left).or(&self.shifted(Direction::Right)).or(self);
        wide.shifted(Direction::Up).or(&wide.shifted(Direction::Down)).or(&wide)
    }

    /// The top left cells of the squares of that side which are wholly set.
    #[must_use]
    pub fn square_corners(&self, side: i32) -> Self {
        (1..side).fold(self.clone(), |bits, _| {
            let bits = bits.shifted(Direction::Left).and(&bits);
            bits.shifted(Direction::Up).and(&bits)
        })
    }

    /// The squares of that side whose top left cells are set.
    #[must_use]
    pub fn squares(&self, side: i32) -> Self {
        (1..side).fold(self.clone(), |bits, _| {
            let bits = bits.shifted(Direction::Right).or(&bits);
            bits.shifted(Direction::Down).or(&bits)
        })
    }

    /// The set cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut words = self.words.iter();
        // The unread bits of the current word, and the word's first cell.
        let (mut word, mut first) = (0, Cell::new(-64, 0));
        std::iter::from_fn(move || {
            while word == 0 {
                word = *words.next()?;
                let is_last = first.x + 64 >= self.size.width;
                first = if is_last { Cell::new(0, first.y + 1) } else { first + Cell::new(64, 0) };
            }
            let bit = word.trailing_zeros();
            word &= word - 1;
            Some(first + Cell::new(bit as i32, 0))
        })
    }

    /// The set cells as the longest runs, in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.words.len());
        // Edges are written a block at a time, as their number is too random to branch on.
        const BLOCK: usize = 8;
        let mut edges = vec![0; self.size.width as usize + 2 * BLOCK];
        for y in 0..self.size.height {
            let (row, mut count) = (self.row(y), 0);
            for i in 0..row.len() {
                let mut word = row[i] ^ Self::left_neighbors(row, i);
                let end = count + word.count_ones() as usize;
                while count < end {
                    for edge in &mut edges[count..count + BLOCK] {
                        *edge = (i as u32 * 64 + word.trailing_zeros()) as u16;
                        word &= word.wrapping_sub(1);
                    }
                    count += BLOCK;
                }
                count = end;
            }
            // Ends a run that reaches the end of the last word. Without such a run, `as_chunks`
            // drops this edge.
            edges[count] = self.size.width as u16;
            runs.extend(edges[..=count].as_chunks().0.iter().map(|&[start, end]| Run {
                y: y as u16,
                start,
                end,
            }));
        }
        runs
    }
}

/// The index of each word that `rect` covers in a row, with a mask of the covered bits. `rect` must
/// lie in the grid.
fn masks(rect: Rect) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) =
        if rect.is_empty() { (0, 0) } else { (rect.x as usize, rect.right() as usize) };
    (start / 64..end.div_ceil(64)).map(move |word| {
        let from_start = u64::MAX << start.saturating_sub(word * 64);
        (word, from_start & u64::MAX >> (word * 64 + 64).saturating_sub(end))
    })
}

/// The positions of the set bits, lowest first.
fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros();
        word &= word - 1;
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Regions;
    use crate::base::random::{Stage, Stream};

    fn samples() -> impl Iterator<Item = (Grid<bool>, BitGrid)> {
        [1, 2, 63, 64, 65, 128, 131].into_iter().map(|width| {
            let mut rng = Stream::new(width.into(), 1, Stage::Layout, 0);
            let grid = Grid::from_fn(Size::new(width, 9), |_| rng.chance(0.6));
            let bits = BitGrid::of(&grid, |set| set);
            (grid, bits)
        })
    }

    #[test]
    fn bits_hold_what_the_grid_held() {
        for (grid, bits) in samples() {
            assert_eq!(bits.to_grid(true, false), grid);
            assert!(bits.cells().eq(grid.cells_where(|set| set)));
            assert_eq!(bits.inverted().to_grid(false, true), grid);
        }
    }

    #[test]
    fn shifts_match_moving_each_cell() {
        for (grid, bits) in samples() {
            for way in Direction::ALL {
                let moved =
                    Grid::from_fn(grid.size(), |cell| grid.get(cell - way.offset()) == Some(true));
                assert_eq!(bits.shifted(way), BitGrid::of(&moved, |set| set));
            }
        }
    }

    #[test]
    fn windows_and_extents_match_visiting_each_cell() {
        for (_, bits) in samples() {
            for (x, y, width) in [(0, 0, 70), (-3, -2, 200), (61, 4, 5), (-64, 8, 66), (140, 20, 1)]
            {
                let window = Rect::new(x, y, width, 6);
                let cells = Grid::from_fn(window.size(), |it| bits.get(it + window.top_left()));
                let part = bits.window(window);
                assert_eq!(part, BitGrid::of(&cells, |set| set), "{window:?}");
                assert_eq!(part.extent(), part.cells().map(Rect::of).reduce(Rect::union));
            }
        }
    }

    #[test]
    fn changes_match_comparing_each_cell() {
        for (grid, _) in samples() {
            let changes = |way: Direction| {
                let differs = |cell: Cell| grid.get(cell.step(way)) == Some(!grid[cell]);
                BitGrid::of(&Grid::from_fn(grid.size(), differs), |set| set)
            };
            assert_eq!(BitGrid::changes_in_rows(&grid), changes(Direction::Left));
            assert_eq!(BitGrid::changes_in_columns(&grid), changes(Direction::Up));
        }
    }

    #[test]
    fn the_ends_of_a_row_match_looking_at_each_cell() {
        let mut bits = BitGrid::new(Size::new(200, 2));
        [0, 63, 64, 70, 199].into_iter().for_each(|x| bits.set(Cell::new(x, 1), true));
        for columns in (0..200).flat_map(|start| (start + 1..=200).map(move |end| start..end)) {
            let set = || columns.clone().filter(|&x| bits.get(Cell::new(x, 1)));
            assert_eq!(bits.first_in_row(1, columns.clone()), set().next(), "{columns:?}");
            assert_eq!(bits.last_in_row(1, columns.clone()), set().next_back(), "{columns:?}");
        }
    }

    #[test]
    fn clear_corners_match_trying_each_place() {
        let mut bits = BitGrid::new(Size::new(300, 6));
        for (x, y) in [(3, 0), (63, 2), (64, 4), (70, 1), (280, 3)] {
            bits.fill(Rect::new(x, y, 1, 1), true);
        }
        for size in [1, 2, 5, 64, 65, 66, 130].map(|width| Size::new(width, 2)) {
            for y in 0..5 {
                let corners = Rect::new(y, y, 301 - size.width - y, 1);
                let mut fast = Vec::new();
                bits.for_each_clear_corner(corners, size, |x| fast.push(Cell::new(x, y)));
                let is_clear = |&at: &Cell| !Rect::at(at, size).cells().any(|it| bits.get(it));
                assert!(corners.cells().filter(is_clear).eq(fast), "{size} in row {y}");
            }
        }
    }

    #[test]
    fn regions_match_a_flood_fill() {
        for (mut grid, bits) in samples() {
            let mut sizes = Vec::new();
            for first in grid.bounds().cells() {
                let (mut pending, mut size) = (vec![first], 0);
                while let Some(cell) = pending.pop() {
                    if grid.get(cell) == Some(true) {
                        grid[cell] = false;
                        size += 1;
                        pending.extend(cell.neighbors());
                    }
                }
                sizes.extend((size > 0).then_some(size));
            }
            assert_eq!(Regions::of(&bits).sizes, sizes);
        }
    }
}
