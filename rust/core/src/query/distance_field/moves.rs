//! The steps that a monster may take.

use rustc_hash::FxHashSet;

use crate::Cell;
use crate::map::CellReader;

/// The four sides, and then the four corners.
pub const OFFSETS: [Cell; 8] = {
    let around = Cell::AROUND;
    [around[0], around[2], around[4], around[6], around[1], around[3], around[5], around[7]]
};

#[derive(Debug)]
pub struct Moves<M> {
    pub map: M,
    /// A monster can leave these cells, but not enter them.
    pub blocked: FxHashSet<Cell>,
    pub diagonals: bool,
}

impl<M: CellReader> Moves<M> {
    /// A goal is never blocked.
    pub fn new(map: M, goals: &[Cell], blocked: &[Cell], diagonals: bool) -> Self {
        let mut blocked: FxHashSet<_> = blocked.iter().copied().collect();
        for goal in goals {
            blocked.remove(goal);
        }
        Self { map, blocked, diagonals }
    }

    /// The offsets of the steps from `cell` that cut no corner. Their ends may be rock.
    pub fn offsets(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (sides, corners) = OFFSETS.split_at(4);
        let corners = if self.diagonals { corners } else { &[] };
        sides
            .iter()
            .chain(corners.iter().filter(move |&&it| is_clear(&self.map, cell, it)))
            .copied()
    }

    /// The cost of a step onto `cell`, if a monster may enter it.
    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.map.cost(cell).filter(|_| !self.blocked.contains(&cell))
    }
}

/// Whether both cells beside a diagonal step are walkable.
#[inline]
pub fn is_clear(map: &impl CellReader, from: Cell, offset: Cell) -> bool {
    map.is_walkable(from + Cell::new(offset.x, 0)) && map.is_walkable(from + Cell::new(0, offset.y))
}
