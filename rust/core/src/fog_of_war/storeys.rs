//! Sight through stairwells and open halls.

use crate::map::{CellReader, EditedMap, Surface};
use crate::query::revealing::is_buried;
use crate::{Cell, Rect};

/// The cells of the storey below and of the storey above that `eye` sees. `seen` has the cells that it
/// sees on its own storey. Sight goes on from the nearest gap in the floor, as far as `radius` is left.
pub fn seen_through_gaps(map: &EditedMap, eye: Cell, radius: u64, seen: &[Cell]) -> Vec<Vec<Cell>> {
    let Some(stack) = map.original().stack() else { return Vec::new() };
    let own = stack.storey_of(eye);
    let seen_on = |(other, is_above): (Option<usize>, bool)| {
        let offset = stack.corner(other?) - stack.corner(own);
        let is_gap = |&cell: &Cell| has_no_floor(map, if is_above { cell + offset } else { cell });
        let gaps = seen.iter().copied().filter(is_gap);
        let nearest = gaps.clone().min_by_key(|gap| gap.distance_squared(eye))?;
        let left = radius.saturating_sub(nearest.distance_squared(eye).isqrt() as u64);
        let mut cells = map.visible_cells(nearest + offset, left, &[]);
        let rims = gaps.flat_map(|gap| Rect::of(gap + offset).grown(1).cells());
        cells.extend(rims.filter(|&cell| !is_buried(map, cell)));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        Some(cells)
    };
    [(stack.below(own), false), (stack.above(own), true)].into_iter().filter_map(seen_on).collect()
}

fn has_no_floor(map: &EditedMap, cell: Cell) -> bool {
    map.surface(cell).is_some_and(|it| [Surface::STAIR_DOWN, Surface::OPENING].contains(&&*it.id))
}
