//! A piece's floor, connectors and spots, and their checks.

use crate::base::grid::{BitGrid, Grid, Regions};
use crate::generate::layout::connector::geometry::beside;
use crate::generate::piece::{MAX_PIECE_SIDE, Marker, MarkerKind};
use crate::map::{Connector, MAX_DOOR_WIDTH, Spot};
use crate::{Cell, CellKind, Rect, Result, Size, refuse};

/// A piece's own drawing, whose top left cell is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// A connector's cells are wall.
    pub cells: Grid<CellKind>,
    /// In reading order for text, and in the markers' order for a scene.
    pub connectors: Vec<Connector>,
    pub spots: Vec<Spot>,
    /// The cells of the text that hold a surface's letter or a substituted character that is not in the
    /// legend, in reading order. They count as floor here.
    pub lettered: Vec<Cell>,
    /// The scene's cell that the drawing's top left stands for; (0, 0) for text.
    pub origin: Cell,
}

impl Shape {
    /// The index of the connector at a marker's cell, or one step ahead of the marker. The marker
    /// may come from any scene of the piece.
    pub fn connector_of(&self, marker: &Marker) -> Option<usize> {
        let cells = [marker.cell, marker.cell.step(marker.facing)].map(|cell| cell - self.origin);
        let holding = |cell| self.connectors.iter().position(|own| own.rect.contains(cell));
        (marker.kind == MarkerKind::Connector).then(|| cells.into_iter().find_map(holding))?
    }

    /// A cell of the drawing in the designer's coordinates, for error messages.
    pub(crate) fn name_of(&self, cell: Cell) -> Cell {
        cell + self.origin
    }

    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(CellKind::is_walkable)
    }

    /// Whether `connector` has floor behind, and no floor on its own cells or in front.
    pub(super) fn is_in_wall(&self, Connector { rect, facing }: Connector) -> bool {
        beside(rect, facing.opposite(), 1).cells().all(|cell| self.is_floor(cell))
            && !rect.union(beside(rect, facing, 1)).cells().any(|cell| self.is_floor(cell))
    }

    pub(super) fn check_floor(&self) -> Result<()> {
        let regions = Regions::of(&BitGrid::of(&self.cells, CellKind::is_walkable));
        let first_of = |region| regions.iter().find(|run| run.1 == region).map(|run| run.0.first());
        match (first_of(0), first_of(1)) {
            (None, _) => refuse!("it has no floor. Draw some with . in its text."),
            (Some(first), Some(second)) => refuse!(
                "its floor is in {} parts, and cell {} cannot be reached from cell {}. \
                 Join them with floor, or make a piece of each.",
                regions.count(),
                self.name_of(second),
                self.name_of(first)
            ),
            _ => Ok(()),
        }
    }

    pub(super) fn check_connectors(&self) -> Result<()> {
        if self.connectors.is_empty() {
            let floor = self.cells.cells_where(CellKind::is_walkable).next().unwrap_or_default();
            refuse!(
                "it has no connector. Put a + or a connector marker in its wall, such as at cell {}.",
                self.name_of(floor - Cell::new(0, 1))
            );
        }
        let mut taken = BitGrid::new(self.cells.size());
        for connector in &self.connectors {
            let cell = self.name_of(connector.rect.top_left());
            check_width(cell, connector.width())?;
            if taken.any_in(connector.rect) {
                refuse!("the connector at cell {cell} overlaps another. Move or remove one.");
            }
            taken.fill(connector.rect, true);
        }
        Ok(())
    }

    /// The cells that pass `test`, on a grid with `margin` more cells all round.
    pub(crate) fn padded(&self, margin: i32, test: impl Fn(CellKind) -> bool) -> BitGrid {
        let Size { width, height } = self.cells.size();
        let mut bits = BitGrid::new(Size::new(width + 2 * margin, height + 2 * margin));
        for run in BitGrid::of(&self.cells, test).runs() {
            bits.fill(run.rect().moved(Cell::new(margin, margin)), true);
        }
        bits
    }

    /// The floor, on a grid with one more cell all round. A shape without connectors stands in a room,
    /// so all but its walls is floor.
    pub(crate) fn floor_with_surroundings(&self) -> BitGrid {
        if self.connectors.is_empty() {
            return self.padded(1, |kind| kind == CellKind::Wall).inverted();
        }
        self.padded(1, CellKind::is_walkable)
    }

    /// The cells that stay a gap away from other pieces: the floor, and whatever else the piece's
    /// outermost wall encloses, so that no two drawings overlap.
    pub(crate) fn footprint(&self) -> Vec<Rect> {
        let floor = self.padded(1, CellKind::is_walkable);
        let mut footprint = self.padded(1, |kind| kind != CellKind::Solid);
        floor.runs().iter().for_each(|run| footprint.fill(run.rect().grown(1), true));
        // A square's top left on the padded grid is its centre in the drawing.
        rects_of(&footprint.square_corners(3))
    }

    /// The cells of that kind.
    pub(crate) fn rects_of_kind(&self, kind: CellKind) -> Vec<Rect> {
        rects_of(&BitGrid::of(&self.cells, |cell| cell == kind))
    }
}

pub(super) fn check_size(size: Size) -> Result<()> {
    if !size.fits_in(Size::square(MAX_PIECE_SIDE)) {
        refuse!(
            "its size is {size}, walls included. \
             Keep each side within {MAX_PIECE_SIDE}, or divide it into several pieces."
        );
    }
    Ok(())
}

pub(super) fn check_width(cell: Cell, width: i32) -> Result<()> {
    if !(1..=MAX_DOOR_WIDTH).contains(&width) {
        refuse!(
            "the connector at cell {cell} is {width} cells wide. \
             Make it between 1 and {MAX_DOOR_WIDTH}."
        );
    }
    Ok(())
}

pub(crate) fn refuse_off_edge<T>(cell: Cell) -> Result<T> {
    refuse!(
        "the connector at cell {cell} is not on its edge. Put it in a straight part of the outer \
         wall, with floor behind each of its cells and clear space before them."
    )
}

/// The set cells, with equal runs stacked into one rectangle.
fn rects_of(bits: &BitGrid) -> Vec<Rect> {
    let mut rects: Vec<Rect> = Vec::new();
    let mut latest_at = vec![usize::MAX; bits.size().width as usize];
    for run in bits.runs() {
        let (row, latest) = (run.rect(), &mut latest_at[usize::from(run.start)]);
        match rects.get_mut(*latest) {
            Some(above) if above.bottom() == row.y && above.width == row.width => above.height += 1,
            _ => {
                *latest = rects.len();
                rects.push(row);
            }
        }
    }
    rects
}
