//! A shape from text, where a run of `+` in the wall is one connector.

use super::cells::{Shape, check_size, refuse_off_edge};
use crate::base::grid::{BitGrid, Regions};
use crate::map::drawing::{self, Drawing};
use crate::map::{Connector, SurfaceTypes, legend};
use crate::{Cell, CellKind, Direction, Rect, Result};

pub fn read(text: &str) -> Result<Shape> {
    // Which further letters are known depends on the request. Until the piece is placed, each is floor.
    let letters: Vec<u8> = (b'!'..=b'~').collect();
    let symbols = drawing::read_symbols(text, &letters)?;
    let lettered = symbols.cells_where(|symbol| !legend::has(symbol)).collect();
    let symbols = symbols.map(|symbol| if legend::has(symbol) { symbol } else { b'.' });
    let Drawing { cells, spots, .. } = Drawing::of_symbols(&symbols, &SurfaceTypes::default());
    check_size(cells.size())?;
    let doors = BitGrid::of(&cells, |kind| kind == CellKind::Door);
    let cells = cells.map(|kind| if kind == CellKind::Door { CellKind::Wall } else { kind });
    let mut shape =
        Shape { cells, connectors: Vec::new(), spots, lettered, origin: Cell::default() };

    let mut inner_doors = Vec::new();
    for rect in bounds_of_parts(&doors) {
        let is_a_run = rect.cells().all(|cell| doors.get(cell));
        let connector = Direction::ALL
            .into_iter()
            .filter(|facing| 1 == if facing.is_horizontal() { rect.width } else { rect.height })
            .map(|facing| Connector { rect, facing })
            .find(|&connector| shape.is_in_wall(connector));
        match connector {
            Some(connector) if is_a_run => shape.connectors.push(connector),
            // A gate, lock or door enemy in an inner wall stands in a door of the piece's own.
            None if is_a_run && shape.spots.iter().any(|spot| rect.contains(spot.cell)) => {
                inner_doors.push(rect);
            }
            _ => return refuse_off_edge(rect.top_left()),
        }
    }
    inner_doors.into_iter().for_each(|rect| shape.cells.fill(rect, CellKind::Door));
    Ok(shape)
}

/// The rectangle around each connected part, in reading order.
fn bounds_of_parts(cells: &BitGrid) -> Vec<Rect> {
    let mut bounds: Vec<Rect> = Vec::new();
    for (run, part) in Regions::of(cells).iter() {
        match bounds.get_mut(part) {
            Some(rect) => *rect = rect.union(run.rect()),
            None => bounds.push(run.rect()),
        }
    }
    bounds
}
