//! One bit a cell, so that one instruction works on 64 cells.

use std::ops::Range;

use super::array::Grid;
use super::pack::pack;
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
            pack(grid.row(y), grid.row(y), |value, _| test(value), bits.row_mut(y));
        }
        bits
    }

    /// As [`Self::of`], for the cells of `window`, whose top left becomes (0, 0).
    pub fn of_window<T: Copy>(grid: &Grid<T>, window: Rect, test: impl Fn(T) -> bool) -> Self {
        let mut bits = Self::new(window.size());
        for y in 0..window.height {
            let row = &grid.row(window.y + y)[window.x as usize..window.right() as usize];
            pack(row, row, |value, _| test(value), bits.row_mut(y));
        }
        bits
    }

    /// The cells of `grid` whose value differs from that of the cell to their left.
    pub fn changes_in_rows<T: Copy + PartialEq>(grid: &Grid<T>) -> Self {
        let (mut bits, values) = (Self::new(grid.size()), grid.values());
        if values.is_empty() {
            return bits;
        }
        pack(&grid.row(0)[1..], grid.row(0), |a, b| a != b, bits.row_mut(0));
        bits = bits.shifted(Direction::Right);
        // A later row is compared with the values from the end of the row before it.
        for y in 1..grid.size().height {
            let before = &values[grid.index_of(Cell::new(0, y)) - 1..];
            pack(grid.row(y), before, |a, b| a != b, bits.row_mut(y));
            bits.row_mut(y)[0] &= !1;
        }
        bits
    }

    /// The cells of `grid` whose value differs from that of the cell above them.
    pub fn changes_in_columns<T: Copy + PartialEq>(grid: &Grid<T>) -> Self {
        let mut bits = Self::new(grid.size());
        for y in 1..grid.size().height {
            pack(grid.row(y - 1), grid.row(y), |a, b| a != b, bits.row_mut(y));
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
            for (cells, word) in grid.row_mut(y).chunks_mut(64).zip(self.row(y)) {
                let (bytes, (eights, rest)) = (word.to_le_bytes(), cells.as_chunks_mut());
                let pattern = |byte: u8| &patterns[usize::from(byte)];
                eights.iter_mut().zip(bytes).for_each(|(eight, byte)| *eight = *pattern(byte));
                if !rest.is_empty() {
                    rest.copy_from_slice(&pattern(bytes[eights.len()])[..rest.len()]);
                }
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
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x as usize, cell.y as usize);
        self.size.contains(cell) && self.words[y * self.stride + x / 64] >> (x % 64) & 1 == 1
    }

    /// Sets or clears `cell`, which lies in the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        debug_assert!(self.bounds().contains(cell), "{cell} is outside");
        let word = &mut self.words[cell.y as usize * self.stride + cell.x as usize / 64];
        *word = *word & !(1 << (cell.x % 64)) | u64::from(value) << (cell.x % 64);
    }

    /// Sets or clears the cells of `rect` that lie in the grid.
    pub fn fill(&mut self, rect: Rect, value: bool) {
        let rect = rect.intersection(self.bounds());
        let mut fill = |(column, mask): (usize, u64)| {
            for y in rect.y..rect.bottom() {
                let word = &mut self.words[y as usize * self.stride + column];
                *word = if value { *word | mask } else { *word & !mask };
            }
        };
        match only_mask(rect) {
            Some(mask) => fill(mask),
            None => masks(rect).for_each(fill),
        }
    }

    /// Whether any cell of `rect` is set.
    #[inline]
    pub fn any_in(&self, rect: Rect) -> bool {
        self.any_within(rect.intersection(self.bounds()), 0)
    }

    /// Whether every cell of `rect` is set.
    #[inline]
    pub fn all_in(&self, rect: Rect) -> bool {
        self.bounds().encloses(rect) && !self.any_within(rect, u64::MAX)
    }

    /// Whether a cell of `rect`, which lies in the grid, differs from the bits of `plain`.
    #[inline]
    fn any_within(&self, rect: Rect, plain: u64) -> bool {
        // Most rectangles are small, so an early exit from the rows costs more time than it saves.
        let differs = |(column, mask): (usize, u64)| {
            let word = |y: i32| self.words[y as usize * self.stride + column] ^ plain;
            (rect.y..rect.bottom()).fold(0, |all, y| all | word(y)) & mask != 0
        };
        only_mask(rect).map_or_else(|| masks(rect).any(differs), differs)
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
        const STEP: i32 = 32;
        for x in (corners.x..corners.right()).step_by(STEP as usize) {
            let part = Rect { x, width: STEP.min(corners.right() - x), ..corners };
            ones(self.clear_corners(part, size)).for_each(|bit| visit(x + bit as i32));
        }
    }

    /// As [`Self::for_each_clear_corner`], as a bit for each of at most 64 corners.
    #[inline]
    pub fn clear_corners(&self, corners: Rect, size: Size) -> u64 {
        // The 64 columns from `x` on, each set if it has a set cell.
        let columns = |x: usize| {
            let rows = self.words[corners.y as usize * self.stride + x / 64..].chunks(self.stride);
            let pair =
                |row: &[u64]| u128::from(*row.get(1).unwrap_or(&0)) << 64 | u128::from(row[0]);
            (rows.take(size.height as usize).map(pair).fold(0, |all, row| all | row) >> (x % 64))
                as u64
        };
        // That many columns of the rectangles share one word with all the corners.
        let reach = (65 - corners.width) as usize;
        let mut blocked = 0;
        for done in (0..size.width as usize).step_by(reach) {
            let word = columns(corners.x as usize + done);
            blocked = (0..reach.min(size.width as usize - done))
                .fold(blocked, |all, it| all | word >> it);
        }
        !blocked & u64::MAX >> (64 - corners.width)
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
        let (from, stride) = (self.words.as_slice(), self.stride);
        if from.is_empty() {
            return self.clone();
        }
        let mut words = Vec::with_capacity(from.len());
        // The rows are treated as one long line. Bits that spill into another row are cleared.
        let pairs = from.iter().zip(&from[1..]);
        let last_bits = u64::MAX >> (stride * 64 - self.size.width as usize);
        match direction {
            Direction::Down => {
                words.resize(stride, 0);
                words.extend_from_slice(&from[..from.len() - stride]);
            }
            Direction::Up => {
                words.extend_from_slice(&from[stride..]);
                words.resize(from.len(), 0);
            }
            Direction::Left => {
                words.extend(pairs.map(|(word, next)| word >> 1 | next << 63));
                words.push(from[from.len() - 1] >> 1);
                words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= last_bits >> 1);
            }
            Direction::Right => {
                words.push(from[0] << 1);
                words.extend(pairs.map(|(previous, word)| word << 1 | previous >> 63));
                for row in words.chunks_exact_mut(stride) {
                    row[0] &= !1;
                    row[stride - 1] &= last_bits;
                }
            }
        }
        Self { words, ..*self }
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

    /// The cells whose eight neighbours are all set too.
    #[must_use]
    pub fn shrunk(&self) -> Self {
        let narrow = self.shifted(Direction::Left).and(&self.shifted(Direction::Right)).and(self);
        narrow.shifted(Direction::Up).and(&narrow.shifted(Direction::Down)).and(&narrow)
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
}

/// The index of each word that `rect` covers in a row, with a mask of the covered bits. `rect` must
/// lie in the grid.
#[inline]
fn masks(rect: Rect) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) =
        if rect.is_empty() { (0, 0) } else { (rect.x as usize, rect.right() as usize) };
    (start / 64..end.div_ceil(64)).map(move |word| {
        let from_start = u64::MAX << start.saturating_sub(word * 64);
        (word, from_start & u64::MAX >> (word * 64 + 64).saturating_sub(end))
    })
}

/// As [`masks`], quickly, if `rect` covers exactly one word in a row.
#[inline]
fn only_mask(rect: Rect) -> Option<(usize, u64)> {
    let first = rect.x & 63;
    let is_one_word = 0 < rect.width && first + rect.width <= 64;
    is_one_word.then(|| (rect.x as usize / 64, u64::MAX >> (64 - rect.width) << first))
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Regions;
    use crate::base::random::{Stage, Stream};

    fn samples() -> impl Iterator<Item = (Grid<bool>, BitGrid)> {
        [1, 2, 15, 16, 17, 48, 63, 64, 65, 128, 131].into_iter().map(|width| {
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
            assert!(bits.runs().iter().flat_map(|run| run.rect().cells()).eq(bits.cells()));
        }
    }

    #[test]
    fn whole_rectangles_and_shrinking_match_looking_at_each_cell() {
        for (grid, bits) in samples() {
            let (bits, all) =
                (bits.grown(), |bits: &BitGrid, rect: Rect| rect.cells().all(|it| bits.get(it)));
            let shrunk = bits.shrunk();
            for cell in grid.bounds().grown(1).cells() {
                let square = Rect::of(cell).grown(1);
                assert_eq!([bits.all_in(square), shrunk.get(cell)], [all(&bits, square); 2]);
            }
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
            for (x, y) in (0..=300 - size.width).zip((0..5).cycle()) {
                let corners = Rect::new(x, y, (301 - size.width - x).min(1 + x % 64), 1);
                let fast =
                    ones(bits.clear_corners(corners, size)).map(|it| Cell::new(x + it as i32, y));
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
