//! The layers and cells of one piece's scene.

use crate::generate::layout::connector::Shape;
use crate::map::{PlacedPiece, Placement};
use crate::{Cell, CellKind, Map, Result, refuse};

/// What a cell of a piece's layer stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellUsage {
    Floor,
    Wall,
    /// A cell that is drawn on top, and replaces no cell of the theme.
    Extra,
}

/// One cell of a piece's layer.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceCell<C> {
    pub cell: Cell,
    pub level: i32,
    pub usage: CellUsage,
    pub content: C,
}

/// A layer of a `Painting`. The numbers are those of `Painting::layers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Ground = 0,
    Walls = 1,
    Decoration = 2,
}

/// One layer of a piece's scene.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceLayer<C> {
    /// In the scene's cells.
    pub cells: Vec<PieceCell<C>>,
    /// The layer of the painting that receives these cells. With `None`, the cells stay in the
    /// piece's own scene.
    pub target: Option<LayerKind>,
}

/// What a piece's scene shows.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceLook<C> {
    pub shape: Shape,
    pub layers: Vec<PieceLayer<C>>,
    /// `Some` for a prefab, which is a scene of plain nodes that replaces every cell of the
    /// drawing. Each flag says whether that connector has its own plug to close the opening.
    pub prefab_plugs: Option<Vec<bool>>,
    pub can_rotate: bool,
    pub can_mirror: bool,
    /// Whether floor cells of the shape may be rock on a map.
    pub has_substitutions: bool,
}

/// The cells that stay in the scene of one placed piece.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptCells<C> {
    /// An index into the map's pieces.
    pub piece: usize,
    /// The cells of each layer, at their map positions. A layer that was moved into the painting is
    /// empty.
    pub layers: Vec<Vec<PieceCell<C>>>,
    /// Whether each of the piece's connectors shows as open.
    pub open_connectors: Vec<bool>,
}

impl<C> PieceLook<C> {
    /// Refuses floor cells that are painted outside the shape.
    pub fn check(&self) -> Result<()> {
        let Shape { cells, connectors, origin, .. } = &self.shape;
        let is_drawn = |cell| {
            cells.get(cell).is_some_and(|kind| kind != CellKind::Solid)
                || connectors.iter().any(|own| own.rect.contains(cell))
        };
        let walls = self.cells_of(CellUsage::Wall);
        let is_outside =
            |cell: &&Cell| !is_drawn(**cell - *origin) && walls.binary_search(cell).is_err();
        if let Some(cell) = self.cells_of(CellUsage::Floor).iter().find(is_outside) {
            refuse!(
                "its floor at cell {cell} lies outside the piece's shape. Erase it, or paint the \
                 scene on the same cells as the text or scene that gives the shape."
            );
        }
        Ok(())
    }

    /// How far the scene has cells outside the drawing.
    pub(super) fn overhang(&self) -> i32 {
        let size = self.shape.cells.size();
        let cells = self.layers.iter().flat_map(|piece_layer| &piece_layer.cells);
        let outside = |Cell { x, y }| (-x).max(-y).max(x + 1 - size.width).max(y + 1 - size.height);
        cells.map(|it| outside(it.cell - self.shape.origin)).fold(0, i32::max)
    }

    /// Whether a cell of the drawing is the piece's own floor or wall, and not a connector.
    pub(super) fn owns(&self, cell: Cell) -> bool {
        self.shape.cells.get(cell).is_some_and(|kind| kind != CellKind::Solid)
            && !self.shape.connectors.iter().any(|own| own.rect.contains(cell))
    }

    /// The cells with that usage, sorted.
    pub(super) fn cells_of(&self, usage: CellUsage) -> Vec<Cell> {
        let cells = self.layers.iter().flat_map(|piece_layer| &piece_layer.cells);
        let mut cells: Vec<_> = cells
            .filter(|piece_cell| piece_cell.usage == usage)
            .map(|piece_cell| piece_cell.cell)
            .collect();
        cells.sort_unstable();
        cells
    }

    /// How many levels its walls have. Higher walls than the limit would not fit the grid of edge walls.
    pub(super) fn wall_height(&self) -> u8 {
        const LIMIT: i32 = 30;
        let cells = self.layers.iter().flat_map(|piece_layer| &piece_layer.cells);
        let walls = cells.filter(|piece_cell| piece_cell.usage == CellUsage::Wall);
        walls.map(|wall| wall.level + 1).fold(0, i32::max).min(LIMIT) as u8
    }

    pub(super) fn has_floor_under_walls(&self) -> bool {
        let walls = self.cells_of(CellUsage::Wall);
        self.cells_of(CellUsage::Floor).iter().any(|cell| walls.binary_search(cell).is_ok())
    }

    /// Refuses a placed piece that no longer matches this look's shape or settings.
    pub(super) fn check_placed(&self, piece: &PlacedPiece, map: &Map) -> Result<()> {
        let Placement { rect, turns, is_mirrored } = piece.placement;
        let at = rect.top_left();
        if turns != 0 && !self.can_rotate {
            refuse!("the map has it turned at cell {at}. Turn can_rotate on, or make a new map.");
        }
        if is_mirrored && !self.can_mirror {
            refuse!("the map has it mirrored at cell {at}. Turn can_mirror on, or make a new map.");
        }
        let drawn = if turns % 2 == 0 { rect.size() } else { rect.size().transposed() };
        let placed = self.shape.connectors.iter().map(|&own| piece.placement.connector_on_map(own));
        let mut floor = self.shape.cells.cells_where(CellKind::is_walkable);
        if drawn != self.shape.cells.size()
            || !placed.eq(piece.connectors.iter().map(|placed| placed.connector))
            || !self.has_substitutions
                && !floor.all(|cell| !map.is_rock(piece.placement.cell_on_map(cell)))
        {
            refuse!(
                "the map has it in another shape at cell {at}. Restore its floor and connectors, \
                 or make a new map."
            );
        }
        Ok(())
    }
}
