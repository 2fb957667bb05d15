//! Where the cheapest routes from the start enter each block of the floor.
//!
//! Inside a block, the cost rises by 1 with each step from the entrance. So only entrances are stored.
//! A few blocks are entered in several places, and the lowest cost counts.
//!
//! ```text
//! ###.##
//! #9878#     one entrance, at a cost of 7
//! #.989#
//! ```

use smallvec::SmallVec;

use crate::Cell;
use crate::base::grid::Block;

/// The highest score. The limit keeps the sum of two scores from overflowing.
pub const MAX_SCORE: i32 = 1_000_000_000;

const UNREACHED: i32 = 2 * MAX_SCORE;
const NO_MORE: u32 = u32::MAX;

/// Where a route enters a block, and what it has cost so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entrance {
    pub cost: i32,
    x: u16,
    y: u16,
}

impl Entrance {
    /// Limits `cost` to [`MAX_SCORE`].
    #[inline]
    pub fn new(cell: Cell, cost: i32) -> Self {
        Self { cost: cost.min(MAX_SCORE), x: cell.x as u16, y: cell.y as u16 }
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    /// The cost of going on to `cell`, with nothing in the way.
    #[inline]
    pub fn cost_at(self, cell: Cell) -> i32 {
        self.cost + self.cell().steps_to(cell)
    }

    /// Whether no route is cheaper by `other`.
    #[inline]
    fn covers(self, other: Self) -> bool {
        self.cost_at(other.cell()) <= other.cost
    }
}

/// The entrances of each node of a [`FloorGraph`](super::floor_graph::FloorGraph).
#[derive(Debug, Default)]
pub struct Entrances {
    /// Each node's first entrance, and the index of its other ones in `more`.
    first: Vec<(Entrance, u32)>,
    more: Vec<SmallVec<[Entrance; 2]>>,
}

impl Entrances {
    pub fn new(node_count: usize) -> Self {
        let none = Entrance { cost: UNREACHED, x: 0, y: 0 };
        Self { first: vec![(none, NO_MORE); node_count], more: Vec::new() }
    }

    #[inline]
    pub fn is_reached(&self, node: usize) -> bool {
        self.first[node].0.cost != UNREACHED
    }

    /// The cost of `cell`, which lies in `node`. The node must be reached.
    #[inline]
    pub fn cost_at(&self, node: usize, cell: Cell) -> i32 {
        let (first, more) = self.first[node];
        let least = first.cost_at(cell).min(MAX_SCORE);
        match self.more.get(more as usize) {
            None => least,
            Some(more) => more.iter().fold(least, |least, it| least.min(it.cost_at(cell))),
        }
    }

    /// Adds an entrance, unless its cell can be reached as cheaply already.
    #[inline]
    pub fn add(&mut self, node: usize, new: Entrance) -> bool {
        if !self.is_reached(node) {
            self.first[node].0 = new;
            return true;
        }
        let is_cheaper = new.cost < self.cost_at(node, new.cell());
        if is_cheaper {
            self.insert(node, new);
        }
        is_cheaper
    }

    fn insert(&mut self, node: usize, new: Entrance) {
        let (first, index) = &mut self.first[node];
        let old = std::mem::replace(first, new);
        if *index == NO_MORE {
            if new.covers(old) {
                return;
            }
            *index = self.more.len() as u32;
            self.more.push(SmallVec::new());
        }
        let more = &mut self.more[*index as usize];
        more.push(old);
        more.retain(|old| !new.covers(*old));
    }

    /// The lowest cost in `node`, which is reached.
    #[inline]
    pub fn lowest(&self, node: usize) -> i32 {
        let (first, more) = self.first[node];
        let more = self.more.get(more as usize).into_iter().flatten();
        more.fold(first.cost, |least, it| least.min(it.cost))
    }

    /// The highest cost in `block`, or `known` if that is higher. `block` is all or a part of the
    /// reached `node`.
    #[inline]
    pub fn highest(&self, node: usize, block: Block, known: i32) -> i32 {
        let (first, more) = self.first[node];
        let reach = |from: u16, min: u16, max: u16| {
            (i32::from(from) - i32::from(min)).max(i32::from(max) - i32::from(from))
        };
        let steps =
            reach(first.x, block.left, block.right) + reach(first.y, block.top, block.bottom);
        let by_first = (first.cost + steps).min(MAX_SCORE);
        if more != NO_MORE && by_first > known {
            return block.rect().cells().map(|cell| self.cost_at(node, cell)).fold(known, i32::max);
        }
        known.max(by_first)
    }
}
