//! Divides a drawing's floor as its `[areas]` section says.

use std::collections::VecDeque;

use crate::base::grid::Grid;
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::map::letters;
use crate::{Cell, CellKind, Rect};

/// Gives each letter a zone. `place` tells where a cell of the drawing lies in the carving.
pub fn divide(carving: &mut Carving, letters: &Grid<u8>, place: impl Fn(Cell) -> Rect) {
    let mut zones = [None; 128];
    let mut rooms = VecDeque::new();
    for drawn in letters.cells_where(|letter| letter != 0) {
        let Some(kind) = letters::kind_of(letters[drawn]) else { continue };
        let zone = &mut zones[usize::from(letters[drawn])];
        let zone = *zone.get_or_insert_with(|| carving.add_zone(Zone::of(kind)));
        for cell in place(drawn).cells() {
            if carving.is_open(cell) {
                carving.zone_ids[cell] = zone.0;
                // A surface's letter hides the kind of floor under it.
                if carving.surfaces.letter_at(cell) != 0 {
                    carving.cells[cell] = kind.floor();
                }
                rooms.extend((carving.cells[cell] == CellKind::Room).then_some(cell));
            }
        }
    }
    // Room floor without a letter joins the nearest room, so that a room can be widened in the
    // drawing alone.
    while let Some(cell) = rooms.pop_front() {
        for next in cell.neighbors() {
            if carving.zone_at(next) == ZoneId::ROOMS {
                carving.zone_ids[next] = carving.zone_ids[cell];
                rooms.push_back(next);
            }
        }
    }
}
