//! Divides a grid into blocks: rectangles whose cells all have one number.
//!
//! A block is a run of equal cells, together with the runs of the same columns right below it. So a
//! plain room or a straight corridor is one block.

use std::hint::select_unpredictable;

use super::array::Grid;
use super::bits::BitGrid;
use super::run::Run;
use super::run_index::RunIndex;
use crate::{Cell, Direction, Rect};

/// No block reaches across a multiple of this many columns or rows. That bounds the work for a block.
const MAX_BLOCK_SIDE: i32 = 256;

/// The first and the last column and row of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Block {
    #[inline]
    pub fn rect(self) -> Rect {
        let [left, top, right, bottom] = [self.left, self.top, self.right, self.bottom];
        Rect::new(left.into(), top.into(), (right + 1 - left).into(), (bottom + 1 - top).into())
    }

    /// The block's cell that is nearest to `cell`.
    #[inline]
    pub fn nearest(self, cell: Cell) -> Cell {
        let x = cell.x.max(self.left.into()).min(self.right.into());
        Cell::new(x, cell.y.max(self.top.into()).min(self.bottom.into()))
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }
}

/// The blocks of the cells whose number is not 0.
pub struct BlockTable {
    /// In the reading order of their top left cells.
    pub blocks: Vec<Block>,
    /// The number in each block's cells.
    pub values: Vec<u32>,
    /// The indexes of each two blocks that share a side.
    pub pairs: Vec<[u32; 2]>,
    /// The rows of all blocks, in reading order.
    pub runs: Vec<Run>,
    pub block_of_run: Vec<u32>,
    pub run_index: RunIndex,
}

impl BlockTable {
    pub fn of(grid: &Grid<u32>) -> Self {
        let (cells, size) = (BitGrid::of(grid, |value| value != 0), grid.size());
        let mut starts = BitGrid::changes_in_rows(grid);
        for x in (0..size.width).step_by(MAX_BLOCK_SIDE as usize) {
            starts.fill(Rect::new(x, 0, 1, size.height), true);
        }
        let starts = starts.and(&cells);
        let lasts = cells.clone().without(&cells.clone().without(&starts).shifted(Direction::Left));
        let (run_index, runs) = (RunIndex::new(&starts), starts.runs_until(&lasts));

        let mut table = Self::of_runs(grid, runs, run_index);
        table.find_pairs(&cells, &starts);
        table
    }

    /// The table without pairs.
    fn of_runs(grid: &Grid<u32>, runs: Vec<Run>, run_index: RunIndex) -> Self {
        let (mut blocks, mut values) = (vec![Block::default(); runs.len()], vec![0; runs.len()]);
        // For each column, the last block that began there: the run that would continue it, and its index.
        let (mut open, mut count) = (vec![(0, 0); grid.size().width as usize], 0);
        let block_of = |&run: &Run| {
            let (value, (wanted, above)) = (grid[run.first()], open[usize::from(run.start)]);
            let key = u64::from(value) << 32 | u64::from(run.end) << 16 | u64::from(run.y);
            // No branch: the processor cannot predict a cave or a maze.
            let is_new = (key != wanted) | (i32::from(run.y) % MAX_BLOCK_SIDE == 0);
            let index = select_unpredictable(is_new, count, above);
            count += u32::from(is_new);
            open[usize::from(run.start)] = (key + 1, index);
            let block = &mut blocks[index as usize];
            let top = select_unpredictable(is_new, run.y, block.top);
            *block = Block { left: run.start, top, right: run.end - 1, bottom: run.y };
            values[index as usize] = value;
            index
        };
        let block_of_run = runs.iter().map(block_of).collect();
        blocks.truncate(count as usize);
        values.truncate(count as usize);
        Self { blocks, values, pairs: Vec::new(), runs, block_of_run, run_index }
    }

    /// `cells` are those of all runs, and `starts` the first of each.
    fn find_pairs(&mut self, cells: &BitGrid, starts: &BitGrid) {
        let Self { blocks, block_of_run, run_index, .. } = &*self;
        // Without the first cell of its later rows, a block is not found to touch itself.
        let mut tops = cells.clone().without(starts);
        blocks.iter().for_each(|it| tops.set(Cell::new(it.left.into(), it.top.into()), true));
        let mut pairs = Vec::with_capacity(blocks.len() * 3 / 2);
        run_index.for_each_stacked_pair(cells, &tops, |a, b| {
            pairs.push([block_of_run[a as usize], block_of_run[b as usize]]);
        });
        for cell in cells.shifted(Direction::Right).and(starts).cells() {
            let run = run_index.at(cell);
            let pair = [block_of_run[run - 1], block_of_run[run]];
            if pair.iter().any(|&block| i32::from(blocks[block as usize].top) == cell.y) {
                pairs.push(pair);
            }
        }
        self.pairs = pairs;
    }

    /// Whether `run` starts in a column where wider runs are cut.
    pub fn may_be_cut_before(run: Run) -> bool {
        i32::from(run.start) % MAX_BLOCK_SIDE == 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Size;
    use crate::base::random::{Stage, Stream};

    #[test]
    fn blocks_and_pairs_match_looking_at_each_cell() {
        for (width, height) in [(1, 9), (9, 1), (63, 9), (64, 9), (65, 9), (600, 7), (7, 600)] {
            let mut rng = Stream::new(width.into(), 1, Stage::Layout, 0);
            let mut grid = Grid::new(Size::new(width, height), 1);
            for _ in 0..30 {
                let [x, y] = [width, height].map(|side| rng.between(0, side - 1));
                let rect = Rect::new(x, y, rng.between(1, 9), rng.between(1, 5));
                grid.fill(rect, rng.index(3) as u32);
            }
            let table = BlockTable::of(&grid);
            let (mut values, mut owners) = (grid.map(|_| 0), grid.map(|_| None));
            for (index, (block, &value)) in (0..).zip(table.blocks.iter().zip(&table.values)) {
                assert!(block.rect().size().fits_in(Size::square(MAX_BLOCK_SIDE)));
                let owner = |cell| table.block_of_run[table.run_index.at(cell)];
                assert!(block.rect().cells().all(|cell| owner(cell) == index));
                values.fill(block.rect(), value);
                owners.fill(block.rect(), Some(index));
            }
            assert_eq!(values, grid);
            let sides = |cell| [Direction::Right, Direction::Down].map(|way| (cell, way));
            let touching = grid.bounds().cells().flat_map(sides).filter_map(|(cell, way)| {
                Some([owners[cell]?, owners.get(cell.step(way))??]).filter(|[a, b]| a != b)
            });
            let mut pairs = table.pairs;
            pairs.sort_unstable();
            assert!(touching.collect::<BTreeSet<_>>().into_iter().eq(pairs), "width {width}");
        }
    }

    #[test]
    fn a_grid_without_cells_has_no_blocks() {
        assert_eq!(BlockTable::of(&Grid::default()).blocks, []);
    }

    #[test]
    fn a_room_with_a_corridor_is_two_blocks() {
        let mut grid = Grid::new(Size::new(12, 8), 0);
        grid.fill(Rect::new(1, 1, 5, 5), 1);
        grid.fill(Rect::new(6, 2, 4, 2), 2);
        let table = BlockTable::of(&grid);
        let rects: Vec<_> = table.blocks.iter().map(|block| block.rect()).collect();
        assert_eq!(rects, [Rect::new(1, 1, 5, 5), Rect::new(6, 2, 4, 2)]);
        assert_eq!(table.pairs, [[0, 1]]);
    }
}
