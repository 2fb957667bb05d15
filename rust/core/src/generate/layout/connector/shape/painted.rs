//! A shape from the floor cells and markers of a scene.

use super::cells::{Shape, check_size, check_width, refuse_off_edge};
use crate::base::grid::Grid;
use crate::generate::piece::{Marker, MarkerKind};
use crate::map::{Connector, Spot};
use crate::{Cell, CellKind, Rect, Result, refuse};

/// Godot's layers and grids keep their coordinates in 16 bits.
const REACH: Rect = Rect::new(-(1 << 15), -(1 << 15), 1 << 16, 1 << 16);

pub fn read(floor: &[Cell], markers: &[Marker]) -> Result<Shape> {
    let bounds = bounds_of(floor, markers)?;
    let origin = bounds.top_left();
    let mut cells = Grid::new(bounds.size(), CellKind::Solid);
    floor.iter().for_each(|&cell| cells[cell - origin] = CellKind::Room);
    let mut shape =
        Shape { cells, connectors: Vec::new(), spots: Vec::new(), lettered: Vec::new(), origin };

    for marker in markers.iter().filter(|marker| marker.kind == MarkerKind::Connector) {
        shape.connectors.push(connector_of(marker, &shape)?);
    }
    for marker in markers {
        let MarkerKind::Spot(kind) = marker.kind else { continue };
        let cell = marker.cell - origin;
        let is_in_connector = shape.connectors.iter().any(|door| door.rect.contains(cell));
        if !(shape.is_floor(cell) || kind.stands_in_doorway() && is_in_connector) {
            refuse!("the spot at cell {} is not on its floor. Move the marker.", marker.cell);
        }
        shape.spots.push(Spot { kind, cell });
    }
    Ok(shape)
}

/// The floor with a wall all round.
fn bounds_of(floor: &[Cell], markers: &[Marker]) -> Result<Rect> {
    let mut cells = floor.iter().chain(markers.iter().map(|marker| &marker.cell));
    if let Some(cell) = cells.find(|&&cell| !REACH.contains(cell)) {
        refuse!("cell {cell} is too far from its scene's origin. Move it nearer.");
    }
    let Some(bounds) = floor.iter().map(|&cell| Rect::of(cell)).reduce(Rect::union) else {
        refuse!("it has no floor. Paint some in its scene.");
    };
    let bounds = bounds.grown(1);
    check_size(bounds.size())?;
    Ok(bounds)
}

fn connector_of(&Marker { cell, width, facing, .. }: &Marker, shape: &Shape) -> Result<Connector> {
    check_width(cell, width)?;
    let first = cell - shape.origin;
    // A marker on the floor's edge means the wall cell that the marker faces.
    let first = if shape.is_floor(first) { first.step(facing) } else { first };
    let rect = Rect::spanning(first, first + facing.across().offset() * (width - 1));
    let connector = Connector { rect, facing };
    if shape.is_in_wall(connector) { Ok(connector) } else { refuse_off_edge(cell) }
}
