//! The storeys of a map's cells and areas. On a flat map, all is on storey 0.

use super::area::AreaId;
use super::dungeon::Map;
use super::stack::Stack;
use super::storey::Storey;
use crate::{Cell, Rect, Size};

impl Map {
    /// `None` for a flat map, and for the map of one storey.
    pub fn stack(&self) -> Option<&Stack> {
        self.plan.stack.as_ref()
    }

    /// `Some` for a map that [`Self::storey_map`] gave.
    pub fn as_storey(&self) -> Option<&Storey> {
        self.storey.as_deref()
    }

    pub fn storey_count(&self) -> usize {
        self.stack().map_or(1, |stack| stack.storey_count)
    }

    /// The size of each storey.
    pub fn storey_size(&self) -> Size {
        let size = self.size();
        Size::new(size.width, self.stack().map_or(size.height, |stack| stack.rows))
    }

    /// The storey of a cell of this map, which is 0 on a flat map.
    pub fn storey_of(&self, cell: Cell) -> usize {
        self.stack().map_or(0, |stack| stack.storey_of(cell))
    }

    /// Where the cell (0, 0) of `storey` lies on this map.
    pub fn storey_corner(&self, storey: usize) -> Cell {
        self.stack().map_or(Cell::default(), |stack| stack.corner(storey))
    }

    /// A cell of this map in the coordinates of its own storey.
    pub fn in_storey(&self, cell: Cell) -> Cell {
        cell - self.storey_corner(self.storey_of(cell))
    }

    /// A cell of this map as users know it, for a message.
    pub fn describe_cell(&self, cell: Cell) -> String {
        let storey =
            self.as_storey().map(|it| it.index).or(self.stack().map(|it| it.storey_of(cell)));
        let of_storey = storey.map(|storey| format!(" of storey {storey}")).unwrap_or_default();
        format!("{}{of_storey}", self.in_storey(cell))
    }

    /// The other landing of a stair that has its landing on `cell`.
    pub fn other_landing(&self, cell: Cell) -> Option<Cell> {
        self.stack()?.other_landing(cell)
    }

    /// Whether `cell` lies on the edge of its storey, or outside the map.
    pub(crate) fn is_on_border(&self, cell: Cell) -> bool {
        !Rect::at(Cell::default(), self.storey_size()).grown(-1).contains(self.in_storey(cell))
    }

    pub(crate) fn is_landing(&self, cell: Cell) -> bool {
        self.other_landing(cell).is_some()
    }

    pub(crate) fn is_on_last_storey(&self, area: AreaId) -> bool {
        self.storey_of(self.areas[area].center) + 1 == self.storey_count()
    }

    /// Whether a stair has a landing in `area`.
    pub(crate) fn has_landing(&self, area: AreaId) -> bool {
        let storey_of = |area: AreaId| self.storey_of(self.areas[area].center);
        self.stack().is_some()
            && self.areas.neighbors(area).iter().any(|&other| storey_of(other) != storey_of(area))
    }
}
