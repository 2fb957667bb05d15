//! Rows of pillars, which keep a huge room from looking empty.

use super::forms::AISLE;
use super::geometry::bounds_of;
use crate::base::random::Stream;
use crate::{Cell, Rect, Size};

/// A pillar's side is at least the room's shorter side divided by this number, so that a larger
/// room gets larger pillars instead of more pillars.
const PARTS_OF_SIDE: i32 = 20;

/// Pillars in a lattice about the middle of `floor`, each with an aisle all round it.
pub fn within(floor: &[Rect], thickness: i32, rng: &mut Stream) -> Vec<Rect> {
    let bounds = bounds_of(floor.iter().copied());
    let unit = bounds.width.min(bounds.height) / PARTS_OF_SIDE;
    let side = thickness.max(2).max(unit);
    let pitch = side + (AISLE + rng.between(1, 3)).max(2 * unit);
    let space = bounds.grown(-AISLE);
    let (columns, rows) =
        (lattice(space.x, space.width, side, pitch), lattice(space.y, space.height, side, pitch));

    // A colonnade keeps only the outermost rows, and leaves the middle open.
    let is_colonnade = rng.chance(0.5);
    let outermost = [rows.first().copied(), rows.last().copied()];
    let rows = rows.into_iter().filter(|&y| !is_colonnade || outermost.contains(&Some(y)));
    rows.flat_map(|y| columns.iter().map(move |&x| Rect::at(Cell::new(x, y), Size::square(side))))
        .filter(|pillar| is_covered(pillar.grown(AISLE), floor))
        .collect()
}

/// The first coordinate of each pillar that fits in `length`. The row of pillars is centred.
fn lattice(start: i32, length: i32, side: i32, pitch: i32) -> Vec<i32> {
    let count = (length + pitch - side).max(0) / pitch;
    let first = start + (length - (count - 1) * pitch - side) / 2;
    (0..count).map(|index| first + index * pitch).collect()
}

fn is_covered(rect: Rect, floor: &[Rect]) -> bool {
    floor.iter().any(|part| part.encloses(rect))
        || rect.cells().all(|cell| floor.iter().any(|part| part.contains(cell)))
}
