//! One bit a cell, so that one instruction works on 64 cells.

use super::{Grid, Run};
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
            for (word, values) in bits.row_mut(y).iter_mut().zip(grid.row(y).chunks(64)) {
                let mut flags = [0; 64];
                for (flag, &value) in flags.iter_mut().zip(values) {
                    *flag = u8::from(test(value));
                }
                // The product gathers the low bits of eight bytes in its top byte.
                let pack =
                    |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                *word = flags.as_chunks().0.iter().rfold(0, |word, &eight| word << 8 | pack(eight));
            }
        }
        bits
    }

    /// `set` where a cell is in the set and `clear` elsewhere.
    pub fn to_grid<T: Copy>(&self, set: T, clear: T) -> Grid<T> {
        let mut grid = Grid::new(self.size, clear);
        for run in self.runs() {
            grid.fill(run.rect(), set);
        }
        grid
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Cell::default(), self.size)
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

    /// Sets or clears the cells of `rect` that lie in the grid.
    pub fn fill(&mut self, rect: Rect, value: bool) {
        for (index, mask) in self.masks(rect) {
            self.words[index] =
                if value { self.words[index] | mask } else { self.words[index] & !mask };
        }
    }

    /// Whether any cell of `rect` is set.
    pub fn any_in(&self, rect: Rect) -> bool {
        self.masks(rect).any(|(index, mask)| self.words[index] & mask != 0)
    }

    /// Each word that `rect` covers, with the bits that it covers.
    fn masks(&self, rect: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let rect = Some(rect.intersection(self.bounds()))
            .filter(|rect| !rect.is_empty())
            .unwrap_or_default();
        let (start, end, stride) = (rect.x as usize, rect.right() as usize, self.stride);
        (start / 64..end.div_ceil(64)).flat_map(move |word| {
            let mask = u64::MAX << start.saturating_sub(word * 64)
                & u64::MAX >> (word * 64 + 64).saturating_sub(end);
            (rect.y as usize..rect.bottom() as usize).map(move |y| (y * stride + word, mask))
        })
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

    /// Every cell moved one step. What leaves the grid is lost.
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
        (0..self.size.height).flat_map(move |y| {
            let words = self.row(y).iter().enumerate();
            words.flat_map(move |(i, &word)| {
                ones(word).map(move |bit| Cell::new(i as i32 * 64 + bit as i32, y))
            })
        })
    }

    /// The set cells as the longest runs, in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut edges = Vec::new();
        for y in 0..self.size.height {
            let row = self.row(y);
            edges.clear();
            for i in 0..row.len() {
                edges.extend(
                    ones(row[i] ^ Self::left_neighbors(row, i))
                        .map(|bit| (i as u32 * 64 + bit) as u16),
                );
            }
            // Closes a run that reaches the end of the last word, and is left over otherwise.
            edges.push(self.size.width as u16);
            runs.extend(edges.as_chunks().0.iter().map(|&[start, end]| Run {
                y: y as u16,
                start,
                end,
            }));
        }
        runs
    }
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
    use crate::grid::Regions;
    use crate::random::{Stage, Stream};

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
