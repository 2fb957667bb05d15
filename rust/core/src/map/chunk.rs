//! The chunks that an endless world is divided into.

use crate::{Cell, Rect, Size};

/// No cell of a world is further from (0, 0) along an axis, so the steps between two cells fit 32 bits.
pub const MAX_WORLD_CELL: i32 = 500_000_000;

/// Converts between the cells of a world and its chunks. A chunk is named by its column and row.
///
/// ```
/// use dungeon_core::map::ChunkGrid;
/// use dungeon_core::{Cell, Size};
///
/// let grid = ChunkGrid(Size::new(48, 32));
/// assert_eq!(grid.locate(Cell::new(-1, 33)), (Cell::new(-1, 1), Cell::new(47, 1)));
/// assert_eq!(grid.corner(Cell::new(-1, 1)), Cell::new(-48, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkGrid(pub Size);

impl ChunkGrid {
    pub fn chunk_of(self, cell: Cell) -> Cell {
        Cell::new(cell.x.div_euclid(self.0.width), cell.y.div_euclid(self.0.height))
    }

    /// The chunk of `cell`, and the cell on that chunk's map.
    #[inline]
    pub fn locate(self, cell: Cell) -> (Cell, Cell) {
        let local = Cell::new(cell.x.rem_euclid(self.0.width), cell.y.rem_euclid(self.0.height));
        (self.chunk_of(cell), local)
    }

    /// The top left cell of `chunk`, which must lie in or beside [`Self::chunks`].
    pub fn corner(self, chunk: Cell) -> Cell {
        Cell::new(chunk.x * self.0.width, chunk.y * self.0.height)
    }

    pub fn cells_of(self, chunk: Cell) -> Rect {
        Rect::at(self.corner(chunk), self.0)
    }

    /// Every chunk that the world has.
    pub fn chunks(self) -> Rect {
        let last = self.chunk_of(Cell::new(MAX_WORLD_CELL, MAX_WORLD_CELL)) - Cell::new(1, 1);
        Rect::spanning(last * -1, last)
    }
}

/// What a map knows of the world that it is a chunk of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChunkPlan {
    /// The chunk's column and row.
    pub place: Cell,
    /// The walkable cells on the border that meet a neighbour's, in reading order.
    pub openings: Vec<Cell>,
    /// The chunk's cells. Until the map is finished, there is a sealed margin around them.
    pub(crate) cells: Rect,
    /// A cell of each room that goes on in a neighbour.
    pub(crate) shared_rooms: Vec<Cell>,
    /// What distances are measured from, once the map has lost its start and its exit.
    pub(crate) anchor: Option<Cell>,
}

impl ChunkPlan {
    /// Whether `rect` has a cell among the outermost `depth` cells of the chunk.
    pub(crate) fn is_near_border(&self, rect: Rect, depth: i32) -> bool {
        !self.cells.grown(-depth).encloses(rect)
    }

    /// The outermost `depth` cells of the chunk, in reading order.
    pub(crate) fn border(&self, depth: i32) -> impl Iterator<Item = Cell> + use<> {
        let inside = self.cells.grown(-depth);
        self.cells.cells().filter(move |&cell| !inside.contains(cell))
    }
}
