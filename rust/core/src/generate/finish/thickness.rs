//! Removes walls that the user's art cannot draw.
//!
//! Layouts keep their own walls thick enough. This pass removes the remaining thin walls, such as
//! the spurs of a cave or the sliver between two corridors.

use crate::generate::carving::{Carving, ZoneId};
use crate::{Cell, CellKind, Rect};

/// Removes all rock that lies in no square of rock of `min_wall_thickness`. It becomes floor, or the
/// surface beside it if that is not walkable. False if there was none.
pub fn remove_thin_walls(carving: &mut Carving) -> bool {
    let thickness = carving.frame.min_wall_thickness;
    if thickness == 1 {
        return false;
    }
    let closed = carving.rock_cells();
    let thin = closed.clone().without(&closed.square_corners(thickness).squares(thickness));
    for cell in thin.cells() {
        let is_gap = |&next: &Cell| !carving.is_open(next) && !carving.is_rock(next);
        if let Some(gap) = cell.neighbors().into_iter().find(is_gap) {
            carving.surfaces.set(cell, carving.surfaces.letter_at(gap));
            continue;
        }
        let beside = |kind| cell.neighbors().into_iter().find(|&next| carving.cells[next] == kind);
        let (kind, zone) = match beside(CellKind::Room).or_else(|| beside(CellKind::Corridor)) {
            Some(next) => (carving.cells[next], carving.zone_at(next)),
            None => (CellKind::Corridor, ZoneId::CORRIDORS),
        };
        carving.set(Rect::of(cell), kind, zone);
    }
    thin.count() > 0
}
