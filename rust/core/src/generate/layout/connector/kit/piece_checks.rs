//! The checks of one piece that need no other piece.

use crate::base::check;
use crate::generate::layout::connector::settings::MAX_COUNT;
use crate::generate::layout::connector::shape::{Shape, refuse_off_edge};
use crate::generate::piece::Piece;
use crate::map::Connector;
use crate::{Cell, CellKind, Rect, Result, refuse};

/// Reads and checks a piece that is stamped into a layout, not grown as part of a kit.
pub(crate) fn read_lone_piece(piece: &Piece, min_wall_thickness: i32) -> Result<Shape> {
    check_counts(piece)?;
    let shape = Shape::read(&piece.outline)?;
    check_clearance(&shape, &shape.footprint(), min_wall_thickness.max(2))?;
    check_thickness(&shape, min_wall_thickness)?;
    check_spacing(&shape, min_wall_thickness)?;
    Ok(shape)
}

pub fn check_counts(piece: &Piece) -> Result<()> {
    let &Piece { min_count, max_count, .. } = piece;
    check::weight("weight", piece.weight)?;
    check::within("min_count", min_count, 0..=MAX_COUNT)?;
    check::within("max_count", max_count, -1..=MAX_COUNT)?;
    if (0..min_count).contains(&max_count) {
        refuse!(
            "min_count {min_count} is above max_count {max_count}. \
             Lower min_count, or set max_count to -1 for no limit."
        );
    }
    Ok(())
}

/// Refuses a connector that no other piece could reach, because the connector's own piece is in the
/// way.
pub fn check_clearance(shape: &Shape, footprint: &[Rect], gap: i32) -> Result<()> {
    for connector in &shape.connectors {
        let needed = connector.ahead(gap, 1).grown(gap);
        if footprint.iter().any(|own| own.intersects(needed)) {
            return refuse_off_edge(shape.name_of(connector.rect.top_left()));
        }
    }
    Ok(())
}

/// Refuses a pillar or inner wall that is thinner than `min_wall_thickness`.
pub fn check_thickness(shape: &Shape, thickness: i32) -> Result<()> {
    let closed = shape.padded(thickness, CellKind::is_walkable).inverted();
    let thin = closed.clone().without(&closed.square_corners(thickness).squares(thickness));
    if let Some(cell) = thin.cells().next() {
        refuse!(
            "the wall at cell {} is thinner than min_wall_thickness {thickness}. \
             Thicken the wall or lower min_wall_thickness.",
            shape.name_of(cell - Cell::new(thickness, thickness))
        );
    }
    Ok(())
}

/// Refuses two connectors whose joints would have too thin a wall between them.
pub fn check_spacing(shape: &Shape, thickness: i32) -> Result<()> {
    for (index, a) in shape.connectors.iter().enumerate() {
        let is_close =
            |b: &&Connector| b.facing == a.facing && b.rect.intersects(a.rect.grown(thickness));
        if let Some(b) = shape.connectors[..index].iter().find(is_close) {
            let or_lower = if thickness > 1 { " or lower min_wall_thickness" } else { "" };
            refuse!(
                "the wall between the connectors at cells {} and {} is thinner than \
                 min_wall_thickness {thickness}. Move them apart{or_lower}.",
                shape.name_of(b.rect.top_left()),
                shape.name_of(a.rect.top_left())
            );
        }
    }
    Ok(())
}
