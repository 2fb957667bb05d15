//! Removes walls that the user's art cannot draw.
//!
//! Layouts keep their own walls thick enough. This pass removes the remaining thin walls, such as
//! the spurs of a cave or the sliver between two corridors.

use crate::generate::carving::{Carving, ZoneId};
use crate::{CellKind, Rect};

/// Opens every closed cell that lies in no closed square of `min_wall_thickness`. False if no cell
/// was opened.
pub fn remove_thin_walls(carving: &mut Carving) -> bool {
    let thickness = carving.frame.min_wall_thickness;
    if thickness == 1 {
        return false;
    }
    let closed = carving.open_cells().inverted();
    let thin = closed.clone().without(&closed.square_corners(thickness).squares(thickness));
    for cell in thin.cells() {
        let beside = |kind| cell.neighbors().into_iter().find(|&next| carving.cells[next] == kind);
        let (kind, zone) = match beside(CellKind::Room).or_else(|| beside(CellKind::Corridor)) {
            Some(next) => (carving.cells[next], carving.zone_at(next)),
            None => (CellKind::Corridor, ZoneId::CORRIDORS),
        };
        carving.set(Rect::of(cell), kind, zone);
    }
    thin.count() > 0
}
