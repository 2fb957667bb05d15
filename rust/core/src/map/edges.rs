//! Where walls, doors and pillars stand if they are on the edges of cells. Painting and navigation
//! both go by this.

use super::cell_kind::CellKind;
use super::cell_reader::CellReader;
use super::dungeon::Map;
use crate::base::grid::Grid;
use crate::{Cell, Direction};

/// What a cell means for the edges around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeCell {
    Rock,
    /// Also a cell under a surface that is not walkable.
    Room,
    Corridor,
    /// With the facing of its door.
    Door(Direction),
}

impl EdgeCell {
    /// `facing` counts only for a door cell.
    pub fn of(map: &impl CellReader, cell: Cell, facing: Direction) -> Self {
        match map.cell(cell) {
            CellKind::Corridor => Self::Corridor,
            CellKind::Door => Self::Door(facing),
            _ if map.is_rock(cell) => Self::Rock,
            _ => Self::Room,
        }
    }
}

#[derive(Clone, Debug)]
pub struct EdgeCells(pub Grid<EdgeCell>);

impl EdgeCells {
    pub fn new(map: &Map) -> Self {
        let mut cells = map.cells().map(|kind| match kind {
            CellKind::Solid | CellKind::Wall => EdgeCell::Rock,
            CellKind::Room => EdgeCell::Room,
            CellKind::Corridor => EdgeCell::Corridor,
            CellKind::Door => EdgeCell::Door(Direction::Down),
        });
        for (cell, _) in map.surfaces().iter() {
            cells[cell] = EdgeCell::of(map, cell, Direction::Down);
        }
        for door in map.doors() {
            for cell in door.rect.intersection(cells.bounds()).cells() {
                cells[cell] = EdgeCell::of(map, cell, door.facing);
            }
        }
        Self(cells)
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> EdgeCell {
        self.0.get(cell).unwrap_or(EdgeCell::Rock)
    }

    #[inline]
    pub fn is_rock(&self, cell: Cell) -> bool {
        self.at(cell) == EdgeCell::Rock
    }

    /// The side of `cell` that has its door: the room's side, or else the start's.
    pub fn door_side(&self, cell: Cell) -> Option<Direction> {
        let EdgeCell::Door(facing) = self.at(cell) else { return None };
        let sides = [facing.opposite(), facing];
        let to_room = sides.into_iter().find(|&side| self.at(cell.step(side)) == EdgeCell::Room);
        to_room.or_else(|| sides.into_iter().find(|&side| !self.is_rock(cell.step(side))))
    }

    /// Whether a wall turns at the top left corner of `cell`.
    pub fn has_corner(&self, cell: Cell) -> bool {
        let [a, b, c, d] = around_corner(cell).map(|cell| self.is_rock(cell));
        !(a == b && c == d || a == c && b == d)
    }
}

/// The four cells that meet at the top left corner of `cell`, in reading order.
pub fn around_corner(cell: Cell) -> [Cell; 4] {
    [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, y)| cell + Cell::new(x, y))
}
