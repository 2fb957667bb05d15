//! The pieces that a map was grown from.

use serde::{Deserialize, Serialize};

use super::area::AreaKind;
use crate::{Cell, Direction, Rect};

/// The scale of a level: the number and the size of its procedural rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    ManySmall,
    Mixed,
    FewLarge,
    /// One huge room alone.
    Huge,
    /// A huge room with branches.
    Hub,
}

impl Profile {
    pub const ALL: [Self; 5] =
        [Self::ManySmall, Self::Mixed, Self::FewLarge, Self::Huge, Self::Hub];

    /// The name that users see.
    pub fn name(self) -> &'static str {
        ["many_small", "mixed", "few_large", "huge", "hub"][self as usize]
    }
}

/// A row of cells in a piece's wall, where another piece can join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connector {
    pub rect: Rect,
    /// The way out of the piece.
    pub facing: Direction,
}

impl Connector {
    pub fn width(self) -> i32 {
        self.rect.width.max(self.rect.height)
    }
}

/// A connector of a placed piece, in map cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedConnector {
    pub connector: Connector,
    /// Whether the connector leads to another piece. A closed connector is plain wall.
    pub is_open: bool,
}

/// How a piece's drawing lies on the map: mirrored first, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The map cells that the whole drawing covers.
    pub rect: Rect,
    /// Clockwise quarter turns, from 0 to 3.
    pub turns: i32,
    /// Whether the drawing's left and right are swapped.
    pub is_mirrored: bool,
}

impl Placement {
    /// Where a cell of the drawing lies on the map. The cell may be outside the drawing.
    pub fn cell_on_map(self, cell: Cell) -> Cell {
        let size = self.rect.size();
        let drawn = if self.turns % 2 == 0 { size } else { size.transposed() };
        let (last_x, last_y) = (drawn.width - 1, drawn.height - 1);
        let (x, y) = (if self.is_mirrored { last_x - cell.x } else { cell.x }, cell.y);
        let turned = [
            Cell::new(x, y),
            Cell::new(last_y - y, x),
            Cell::new(last_x - x, last_y - y),
            Cell::new(y, last_x - x),
        ];
        self.rect.top_left() + turned[(self.turns as usize).min(3)]
    }

    /// The cell of the drawing that lies on a cell of the map.
    pub fn cell_in_drawing(self, cell: Cell) -> Cell {
        let from_corner = cell - self.cell_on_map(Cell::default());
        let [x, y] = [Direction::Right, Direction::Down].map(|way| {
            let axis = self.direction_on_map(way).offset();
            axis.x * from_corner.x + axis.y * from_corner.y
        });
        Cell::new(x, y)
    }

    /// Where a direction of the drawing points on the map.
    pub fn direction_on_map(self, direction: Direction) -> Direction {
        let is_flipped = self.is_mirrored && direction.is_horizontal();
        direction.turned(self.turns + 2 * i32::from(is_flipped))
    }

    /// Where a rectangle of the drawing, which must not be empty, lies on the map.
    pub fn rect_on_map(self, rect: Rect) -> Rect {
        let last = Cell::new(rect.right() - 1, rect.bottom() - 1);
        Rect::spanning(self.cell_on_map(rect.top_left()), self.cell_on_map(last))
    }

    /// Where a connector of the drawing lies on the map.
    pub fn connector_on_map(self, Connector { rect, facing }: Connector) -> Connector {
        Connector { rect: self.rect_on_map(rect), facing: self.direction_on_map(facing) }
    }
}

/// A room, corridor or dead end on the map, with the data needed to place its scene again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    /// An authored piece's id. A procedural piece's id is `corridor`, `alcove`, or a room's size
    /// class and shape, such as `large_hollow`.
    pub id: String,
    pub is_authored: bool,
    pub kind: AreaKind,
    /// A procedural piece is never turned, and its drawing is its floor with a wall all round.
    pub placement: Placement,
    /// In the same order as the connectors of the piece's shape.
    pub connectors: Vec<PlacedConnector>,
}

impl PlacedPiece {
    /// Moves it and its connectors.
    pub fn move_by(&mut self, offset: Cell) {
        self.placement.rect = self.placement.rect.moved(offset);
        for PlacedConnector { connector, .. } in &mut self.connectors {
            connector.rect = connector.rect.moved(offset);
        }
    }

    /// Whether this is a vault that stands free in a room. That room is then the piece's area.
    pub fn stands_free(&self) -> bool {
        self.is_authored && self.connectors.is_empty()
    }
}
