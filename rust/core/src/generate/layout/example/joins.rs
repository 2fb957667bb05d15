//! Joins the parts of the floor in the example's own manner.
//!
//! A join asks the solver for floor along a straight gap between two parts, and for no floor to be
//! lost. The patterns decide whether that makes a corridor with doors, a bridge or a cave's mouth.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::solver::Solver;
use super::tiles::Tiles;
use crate::base::grid::{BitGrid, Grid, Regions, UnionFind};
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::layout::free_form::fill_limit;
use crate::{Cell, Direction, Rect, Result};

/// The longest gap that a join crosses.
const LONGEST_GAP: i32 = 16;
/// For each round, the cells of the smallest part that is worth a join, and how far from its gap a
/// join may change cells.
const ROUNDS: [(u32, i32); 2] = [(12, 1), (12, 3)];
/// A smaller part is given up if no round has joined it.
const SMALLEST_LEFT: u32 = 32;
/// How many gaps of one length are tried between two parts, in a round.
const MAX_TRIES: u32 = 3;

/// A straight row of closed cells between two parts. Shorter ones come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    length: i32,
    /// Keeps joins from always lying at the top or the left.
    tie: u32,
    first: Cell,
    is_upright: bool,
    parts: [u32; 2],
}

impl Gap {
    fn rect(self) -> Rect {
        let way = if self.is_upright { Direction::Down } else { Direction::Right };
        Rect::spanning(self.first, self.first + way.offset() * (self.length - 1))
    }
}

/// Leaves as few parts as the patterns allow. Only the cells of `inner` change.
pub async fn join(
    map: &mut Grid<Tiles>,
    inner: Rect,
    walkable: Tiles,
    solver: &mut Solver,
    job: &mut Job<'_>,
) -> Result<()> {
    let mut joiner = Joiner { map, inner, walkable, solver };
    for (smallest, margin) in ROUNDS {
        joiner.fill_parts_below(smallest);
        joiner.cross_gaps(margin, job).await?;
    }
    joiner.fill_parts_below(SMALLEST_LEFT);
    Ok(())
}

struct Joiner<'a> {
    map: &'a mut Grid<Tiles>,
    inner: Rect,
    walkable: Tiles,
    solver: &'a mut Solver,
}

impl Joiner<'_> {
    fn parts(&self) -> Regions {
        Regions::of(&BitGrid::of(self.map, |tile| tile & self.walkable != 0))
    }

    /// Closes the parts of fewer than that many cells, unless they are much of the floor.
    fn fill_parts_below(&mut self, cells: u32) {
        let (parts, walkable) = (self.parts(), self.walkable);
        let limit = fill_limit(&parts, cells);
        let mut rects: BTreeMap<usize, Rect> = BTreeMap::new();
        for (run, part) in parts.iter().filter(|it| parts.sizes[it.1] < limit) {
            rects.entry(part).and_modify(|it| *it = it.union(run.rect())).or_insert(run.rect());
        }
        for (part, rect) in rects {
            let stays = |cell, old| old & walkable != 0 && parts.at(cell) != part;
            let allowed = |cell, old| if stays(cell, old) { walkable } else { !walkable };
            self.solver.adjust(self.map, rect.grown(1).intersection(self.inner), allowed);
        }
    }

    /// A join may change the cells within `margin` of its gap.
    async fn cross_gaps(&mut self, margin: i32, job: &mut Job<'_>) -> Result<()> {
        let (parts, walkable) = (self.parts(), self.walkable);
        let (mut joined, mut tries) = (UnionFind::new(parts.count()), FxHashMap::default());
        let gaps = gaps(&parts, self.map.size().width, &mut self.solver.rng);
        for (number, gap) in gaps.into_iter().enumerate() {
            let ([a, b], way) = (gap.parts, gap.rect());
            if joined.find(a) != joined.find(b) {
                let tried: &mut u32 = tries.entry((a, b, gap.length)).or_default();
                *tried += 1;
                let is_floor = |cell, old| old & walkable != 0 || way.contains(cell);
                let allowed = |cell, old| if is_floor(cell, old) { walkable } else { Tiles::MAX };
                let block = way.grown(margin).intersection(self.inner);
                if *tried <= MAX_TRIES && self.solver.adjust(self.map, block, allowed) {
                    joined.join(a, b);
                }
            }
            if number % 32 == 0 {
                job.checkpoint(0.9).await?;
            }
        }
        Ok(())
    }
}

/// All gaps between different parts, in order.
fn gaps(parts: &Regions, width: i32, rng: &mut Stream) -> Vec<Gap> {
    let mut gaps = Vec::new();
    // The latest floor, with its part, in each column and in any row.
    let (mut above, mut before) = (vec![None; width as usize], None);
    for (run, part) in parts.iter() {
        let mut add = |earlier: Option<(Cell, usize)>, cell: Cell, way: Direction| {
            if let Some((from, other)) = earlier.filter(|it| it.1 != part)
                && let length @ 1..=LONGEST_GAP = from.steps_to(cell) - 1
                && from + way.offset() * (length + 1) == cell
            {
                let (tie, parts) = (rng.bits() as u32, [other as u32, part as u32]);
                let is_upright = !way.is_horizontal();
                gaps.push(Gap { length, tie, first: from.step(way), is_upright, parts });
            }
        };
        add(before, run.first(), Direction::Right);
        for cell in run.rect().cells() {
            before = Some((cell, part));
            add(std::mem::replace(&mut above[cell.x as usize], before), cell, Direction::Down);
        }
    }
    gaps.sort_unstable();
    gaps
}
