//! Mends the walls that an edit left thinner than `min_wall_thickness`.

use super::cells::Edit;
use crate::base::grid::BitGrid;
use crate::generate::carving::ZoneId;
use crate::{Rect, Size};

/// False if no wall was too thin.
pub fn mend(edit: &mut Edit) -> bool {
    let side = edit.carving.frame.min_wall_thickness;
    if side == 1 {
        return false;
    }
    let rock = edit.rock();
    let thin = rock.clone().without(&rock.square_corners(side).squares(side)).without(&edit.fixed);
    let mut left = thin.clone();
    for cell in thin.cells() {
        if let Some(gap) = cell.neighbors().into_iter().find(|&next| edit.is_gap(next)) {
            edit.close(cell, edit.carving.surfaces.letter_at(gap));
            left.set(cell, false);
        }
    }
    if edit.keeps_links {
        restore(edit, &left, side);
    } else {
        edit.widen(&left, |_| 0);
        for cell in left.without(&edit.open).cells() {
            edit.open(cell, ZoneId::CORRIDORS, 0);
        }
    }
    thin.count() > 0
}

/// Opening a thin wall could join two areas, so the terrain around it goes back to what it was.
/// Restored cells never change again, which makes the mending end.
fn restore(edit: &mut Edit, thin: &BitGrid, side: i32) {
    let was_rock = edit.before.surfaces.cells().or(&edit.before.open).inverted();
    let corners = was_rock.square_corners(side);
    for cell in thin.cells() {
        let square = |offset| Rect::at(cell - offset, Size::square(side));
        let mut squares = Rect::new(0, 0, side, side).cells().map(square);
        let rect = squares.find(|it| corners.get(it.top_left())).unwrap_or(Rect::of(cell));
        rect.cells().for_each(|cell| edit.restore(cell));
        edit.fixed.fill(rect, true);
        edit.pinned.set(cell, edit.open.get(cell));
    }
}
