//! Tells the walls from the rock that nobody sees.

use crate::CellKind;
use crate::base::grid::Grid;
use crate::map::Surfaces;

const FLOOR: u8 = CellKind::Room as u8;

/// Turns each rock cell into a wall if any of its eight neighbours is not rock.
pub fn raise_walls(cells: &mut Grid<CellKind>, surfaces: &Surfaces) {
    let size = cells.size();
    // The most open kind of each column in this row and the adjacent rows, with a spare column at
    // each end.
    let mut columns = vec![0; size.width as usize + 2];
    let letters = |y: i32| (y < size.height).then(|| surfaces.letters_in_row(y)).flatten();
    let mut nearby = [None, None, letters(0)];
    for y in 0..size.height {
        nearby = [nearby[1], nearby[2], letters(y + 1)];
        let row = |y: i32| cells.row(y.clamp(0, size.height - 1));
        let kinds = row(y - 1).iter().zip(row(y)).zip(row(y + 1));
        for (column, ((&above, &level), &below)) in columns[1..].iter_mut().zip(kinds) {
            *column = (above as u8).max(level as u8).max(below as u8);
        }
        for letters in nearby.into_iter().flatten() {
            // Every letter is a higher number than any floor.
            columns[1..].iter_mut().zip(letters).for_each(|(column, &it)| *column |= it);
        }
        let around = columns.iter().zip(&columns[1..]).zip(&columns[2..]);
        for (kind, ((&left, &here), &right)) in cells.row_mut(y).iter_mut().zip(around) {
            let is_seen = left.max(here).max(right) >= FLOOR;
            *kind = (*kind).max(if is_seen { CellKind::Wall } else { CellKind::Solid });
        }
        for (kind, &letter) in cells.row_mut(y).iter_mut().zip(nearby[1].unwrap_or_default()) {
            *kind = if (letter != 0) & !kind.is_walkable() { CellKind::Solid } else { *kind };
        }
    }
}
