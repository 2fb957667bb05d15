//! Which chunks a player needs.

use crate::map::{ChunkGrid, MAX_WORLD_CELL};
use crate::{Cell, Rect};

/// The chunks around one cell.
///
/// ```
/// use dungeon_core::map::ChunkGrid;
/// use dungeon_core::world::LoadRange;
/// use dungeon_core::{Cell, Size};
///
/// let range = LoadRange::new(ChunkGrid(Size::square(48)), Cell::new(48, 20), 1);
/// assert_eq!(range.wanted()[..2], [Cell::new(1, 0), Cell::new(0, 0)]);
/// assert!(!range.wanted().contains(&Cell::new(-1, 0)));
/// assert!(range.kept().contains(Cell::new(-1, 0)), "one step back would load it again");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadRange {
    grid: ChunkGrid,
    cell: Cell,
    radius: i32,
}

impl LoadRange {
    /// `radius` counts the chunks on each side of the one that holds `cell`.
    pub fn new(grid: ChunkGrid, cell: Cell, radius: i32) -> Self {
        let [x, y] = [cell.x, cell.y].map(|it| it.clamp(-MAX_WORLD_CELL, MAX_WORLD_CELL));
        Self { grid, cell: Cell::new(x, y), radius }
    }

    /// The chunks to load, nearest first.
    pub fn wanted(self) -> Vec<Cell> {
        let square = Rect::of(self.grid.chunk_of(self.cell)).grown(self.radius);
        let mut chunks: Vec<_> = square.intersection(self.grid.chunks()).cells().collect();
        chunks.sort_by_cached_key(|&chunk| {
            let (rect, Cell { x, y }) = (self.grid.cells_of(chunk), self.cell);
            let nearest =
                Cell::new(x.clamp(rect.x, rect.right() - 1), y.clamp(rect.y, rect.bottom() - 1));
            nearest.distance_squared(self.cell)
        });
        chunks
    }

    /// The chunks that stay if they are loaded: those that a walk of a third of a chunk could need.
    pub fn kept(self) -> Rect {
        let slack = Cell::new(self.grid.0.width / 3, self.grid.0.height / 3);
        let [first, last] = [self.cell - slack, self.cell + slack].map(|it| self.grid.chunk_of(it));
        Rect::spanning(first, last).grown(self.radius)
    }
}
