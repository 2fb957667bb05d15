//! Finds the dead ends among corridors that their layout did not divide itself.

use crate::base::grid::BitGrid;
use crate::generate::carving::{Carving, ZoneId};
use crate::{Cell, Direction};

/// Moves each blind corridor that is one cell wide, from its tip to the first junction, into the
/// zone of dead ends.
pub fn mark(carving: &mut Carving) {
    let open = carving.open_cells();
    let sides = Direction::ALL.map(|way| open.shifted(way));
    let (mut once, mut twice) = (BitGrid::new(open.size()), BitGrid::new(open.size()));
    for side in &sides {
        twice = twice.or(&once.clone().and(side));
        once = once.or(side);
    }
    let ways_on = |cell: Cell| cell.neighbors().into_iter().filter(|&next| open.get(next));

    for tip in open.clone().without(&twice).cells() {
        let (mut previous, mut cell) = (tip, tip);
        while carving.zone_at(cell) == ZoneId::CORRIDORS
            && ways_on(cell).count() <= 2
            && carving.plan.stack.as_ref().is_none_or(|it| it.other_landing(cell).is_none())
        {
            carving.zone_ids[cell] = ZoneId::DEAD_ENDS.0;
            let Some(next) = ways_on(cell).find(|&next| next != previous) else { break };
            (previous, cell) = (cell, next);
        }
    }
}
