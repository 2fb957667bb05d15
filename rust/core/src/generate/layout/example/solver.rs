//! Draws one block of a map again, so that every window stays a pattern.

use super::balance::Balance;
use super::patterns::Patterns;
use super::tiles::{Example, MAX_TILES, Tiles, each, index_of};
use super::wave::Wave;
use crate::base::grid::Grid;
use crate::base::random::Stream;
use crate::{Cell, Direction, Rect};

/// How often each row of a block may be decided on average, before the block keeps its old cells.
const PASSES_TO_REDRAW: i32 = 10;
const PASSES_TO_ADJUST: i32 = 3;

/// As a cell's preferred tile, leaves the choice to chance.
const ANY: Tiles = 0;

pub struct Solver {
    pub rng: Stream,
    wave: Wave,
    balance: Balance,
    all: Tiles,
}

impl Solver {
    pub fn new(example: &Example, patterns: Patterns, rng: Stream) -> Self {
        let (wave, balance) = (Wave::new(patterns), Balance::of(&example.cells));
        Self { rng, wave, balance, all: example.all() }
    }

    /// Gives `block` new cells. If it finds none in time, the old ones stay.
    pub fn redraw(&mut self, map: &mut Grid<Tiles>, block: Rect) {
        self.balance.fade();
        if self.wave.begin(map, block, |_| self.all) {
            self.solve(map, block, Grid::new(block.size(), ANY), PASSES_TO_REDRAW);
        }
    }

    /// Changes few cells of `block`, so that each has one of the tiles that `allowed` gives for the
    /// cell and its old tile. If it cannot, it changes nothing and gives false.
    pub fn adjust(
        &mut self,
        map: &mut Grid<Tiles>,
        block: Rect,
        allowed: impl Fn(Cell, Tiles) -> Tiles,
    ) -> bool {
        self.wave.begin(map, block, |cell| allowed(cell, map[cell]) & self.all) && {
            let old = Grid::from_fn(block.size(), |cell| map[cell + block.top_left()]);
            self.solve(map, block, old, PASSES_TO_ADJUST)
        }
    }

    /// Decides the cells in reading order. Each takes its `preferred` tile if it can, and then prefers
    /// the tile that it took. So after a contradiction, the rows are decided again and change only
    /// near to it. That patch grows while the contradiction comes back.
    fn solve(
        &mut self,
        map: &mut Grid<Tiles>,
        block: Rect,
        mut preferred: Grid<Tiles>,
        passes: i32,
    ) -> bool {
        let (corner, mut row_starts) = (block.top_left(), Vec::new());
        let (mut furthest, mut repeats) = (0, 0);
        for _ in 0..passes * block.height {
            let y = row_starts.len() as i32;
            row_starts.push(self.wave.change_count());
            let mut row = (0..block.width).map(|x| Cell::new(x, y));
            if let Some(stuck) = row.find(|&it| !self.decide(it + corner, &mut preferred[it])) {
                let index = preferred.index_of(stuck);
                (furthest, repeats) =
                    if index > furthest { (index, 0) } else { (furthest, repeats + 1) };
                let patch = Rect::of(stuck).grown(self.wave.side() - 1 + repeats / 2);
                let patch = patch.intersection(preferred.bounds());
                // Every other try leans on the old cells, which are known to fit the block's edge.
                for cell in patch.cells() {
                    preferred[cell] = if repeats % 2 == 1 { map[cell + corner] } else { ANY };
                }
                self.wave.undo_to(row_starts[patch.y as usize]);
                row_starts.truncate(patch.y as usize);
            } else if y + 1 == block.height {
                block.cells().for_each(|cell| map[cell] = self.wave.get(cell));
                return true;
            }
        }
        false
    }

    /// False if no tile is possible.
    fn decide(&mut self, cell: Cell, preferred: &mut Tiles) -> bool {
        let (mut left, is_new) = (self.wave.get(cell), *preferred == ANY);
        if left.is_power_of_two() {
            *preferred = left;
        } else {
            while left != 0 {
                if *preferred & left == 0 {
                    *preferred = self.draw(cell, left);
                }
                if self.wave.decide(cell, *preferred) {
                    break;
                }
                left ^= *preferred;
            }
        }
        if is_new {
            self.balance.add(*preferred, self.edges_at(cell, *preferred));
        }
        left != 0
    }

    /// One of `tiles` for `cell`, by weight.
    fn draw(&mut self, cell: Cell, tiles: Tiles) -> Tiles {
        let (mut sums, mut sum) = ([0; MAX_TILES], 0);
        for tile in each(tiles) {
            let weight = self.wave.weight_of(cell, tile);
            sum += self.balance.adjusted(weight, tile, self.edges_at(cell, tile));
            sums[index_of(tile)] = sum;
        }
        let roll = self.rng.between_longs(0, sum as i64 - 1) as u64;
        1 << sums.iter().take_while(|&&sum| sum <= roll).count()
    }

    /// How many of the cells before and above `cell` differ from `tile`.
    fn edges_at(&self, cell: Cell, tile: Tiles) -> u32 {
        let differs = |way| u32::from(self.wave.get(cell.step(way)) != tile);
        differs(Direction::Left) + differs(Direction::Up)
    }
}
