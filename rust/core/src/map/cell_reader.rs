//! Reading a map one cell at a time.

use super::cell_kind::CellKind;
use super::dungeon::Map;
use super::surface::Surface;
use crate::{Cell, Rect};

/// What sight and paths need of a map, edited or not. Each answer takes the same time on any map.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::map::CellReader;
/// use dungeon_core::{Cell, Request, generate};
///
/// fn ways_out(map: &impl CellReader, cell: Cell) -> usize {
///     cell.neighbors().into_iter().filter(|&next| map.is_walkable(next)).count()
/// }
///
/// let map = generate(&Request::new(DrawnLayout::new("#####\n#<.>#\n#####"), 1))?;
/// assert_eq!(ways_out(&map, map.start()), 1);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub trait CellReader {
    /// Every cell outside this rectangle is solid rock.
    fn bounds(&self) -> Rect;

    fn cell(&self, cell: Cell) -> CellKind;

    fn surface(&self, cell: Cell) -> Option<&Surface>;

    /// The kinds of up to `length` cells from `first` to the right, none of which has a surface. It is
    /// a faster way to read many cells, and may give fewer than there are, or none.
    fn bare_row(&self, _first: Cell, _length: usize) -> &[CellKind] {
        &[]
    }

    fn is_walkable(&self, cell: Cell) -> bool {
        self.cell(cell).is_walkable()
    }

    /// Whether `cell` has neither floor nor a surface.
    fn is_rock(&self, cell: Cell) -> bool {
        !self.is_walkable(cell) && self.surface(cell).is_none()
    }

    /// Whether `cell` is rock, or has a surface that blocks sight.
    fn blocks_sight(&self, cell: Cell) -> bool {
        self.surface(cell).map_or_else(|| !self.is_walkable(cell), |it| it.blocks_sight)
    }

    /// The cost of a step onto `cell`, if it is walkable.
    fn cost(&self, cell: Cell) -> Option<i32> {
        self.is_walkable(cell).then(|| self.surface(cell).map_or(1, |surface| surface.cost))
    }
}

impl CellReader for Map {
    fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    #[inline]
    fn cell(&self, cell: Cell) -> CellKind {
        Map::cell(self, cell)
    }

    #[inline]
    fn surface(&self, cell: Cell) -> Option<&Surface> {
        Map::surface(self, cell)
    }

    #[inline]
    fn blocks_sight(&self, cell: Cell) -> bool {
        if self.surfaces.is_empty() {
            !self.is_walkable(cell)
        } else {
            Map::blocks_sight(self, cell)
        }
    }

    fn bare_row(&self, first: Cell, length: usize) -> &[CellKind] {
        let row = Rect::new(first.x, first.y, length as i32, 1).intersection(self.bounds());
        if row.is_empty() || row.x != first.x || self.surfaces.any_in_row(row) {
            return &[];
        }
        &self.cells.row(row.y)[row.x as usize..row.right() as usize]
    }
}
