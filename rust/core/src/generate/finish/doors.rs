//! Puts doors where corridors enter rooms.

use crate::base::grid::BitGrid;
use crate::generate::carving::Carving;
use crate::map::MAX_DOOR_WIDTH;
use crate::{Cell, CellKind, Direction, Rect};

/// Makes a door of each row of corridor cells that has a wall at both ends, a room in front and
/// floor behind. A corridor that runs along a room's side gets no door.
pub fn hang(carving: &mut Carving) {
    let rooms = BitGrid::of(&carving.cells, |kind| kind == CellKind::Room);
    let corridors = BitGrid::of(&carving.cells, |kind| kind == CellKind::Corridor);
    for outward in Direction::ALL {
        for first in rooms.shifted(outward).and(&corridors).cells() {
            if let Some(doorway) = doorway_from(first, outward, carving) {
                carving.cells.fill(doorway, CellKind::Door);
            }
        }
    }
}

/// As [`hang`], for the doorway whose top left cell is `first`.
pub fn hang_from(first: Cell, carving: &mut Carving) {
    if carving.cells[first] == CellKind::Corridor
        && let Some(doorway) =
            Direction::ALL.into_iter().find_map(|it| doorway_from(first, it, carving))
    {
        carving.cells.fill(doorway, CellKind::Door);
    }
}

/// The doorway whose top left cell is `first`, if there is such a doorway.
#[inline]
fn doorway_from(first: Cell, outward: Direction, carving: &Carving) -> Option<Rect> {
    let along = outward.across().offset();
    if !carving.is_rock(first - along) {
        return None;
    }
    let width = (1..=MAX_DOOR_WIDTH).find(|&width| carving.is_rock(first + along * width))?;
    let doorway = Rect::spanning(first, first + along * (width - 1));
    let fits = |cell: Cell| {
        // A corridor two cells long gets one door, not two back to back.
        carving.cells[cell] == CellKind::Corridor
            && carving.surfaces.letter_at(cell) == 0
            && carving.cells[cell - outward.offset()] == CellKind::Room
            && matches!(carving.cells[cell.step(outward)], CellKind::Room | CellKind::Corridor)
    };
    doorway.cells().all(fits).then_some(doorway)
}
