//! The shapes of generated rooms. Each is symmetric, and leaves the floor at the doors as it is.
//!
//! ```text
//!   ...      ...     .........
//!  .....     ...     ..#.#.#..
//! .......  .......   .........
//!  .....     ...     ..#.#.#..
//!   ...      ...     .........
//! ```

use crate::base::random::Stream;
use crate::{Cell, Rect, Size};

/// The floor between a pillar and a wall.
const AISLE: i32 = 2;
/// A room that is narrower has no pillars.
const PILLARED_SIDE: i32 = 9;

/// The parts of `room` that stay rock. `doors` are the cells just outside its walls.
pub fn rock_in(room: Rect, doors: &[Rect], thickness: i32, rng: &mut Stream) -> Vec<Rect> {
    let short = room.width.min(room.height);
    let is_free = |rock: &Vec<Rect>| {
        rock.iter().all(|rock| doors.iter().all(|door| !rock.intersects(door.grown(1))))
    };
    let pillars = if short >= PILLARED_SIDE { pillars(room, thickness, rng) } else { Vec::new() };
    if !pillars.is_empty() && (short >= 2 * PILLARED_SIDE - 3 || rng.index(5) < 2) {
        return [pillars, Some(corners(room, 1, false)).filter(is_free).unwrap_or_default()]
            .concat();
    }
    let is_stepped = rng.index(5) < 3;
    let deepest = ((short - 3) / 2).min(short / if is_stepped { 3 } else { 4 });
    let mut cuts = (1..=deepest).rev().map(|depth| corners(room, depth, is_stepped));
    cuts.find(is_free).unwrap_or_default()
}

/// A square in each corner, or steps that look round.
fn corners(room: Rect, depth: i32, is_stepped: bool) -> Vec<Rect> {
    let steps = if is_stepped { 1..=depth } else { depth..=depth };
    let sizes =
        steps.map(|width| Size::new(width, if is_stepped { depth + 1 - width } else { depth }));
    let in_each_corner = |size: Size| {
        let (right, bottom) = (room.right() - size.width, room.bottom() - size.height);
        [(room.x, room.y), (right, room.y), (room.x, bottom), (right, bottom)]
            .map(|(x, y)| Rect::at(Cell::new(x, y), size))
    };
    sizes.flat_map(in_each_corner).collect()
}

/// Two rows along the long walls, in pairs about the middle.
fn pillars(room: Rect, thickness: i32, rng: &mut Stream) -> Vec<Rect> {
    if room.height > room.width {
        return pillars(room.transposed(), thickness, rng)
            .into_iter()
            .map(Rect::transposed)
            .collect();
    }
    let side = thickness.max(1 + room.height / 16);
    let aisle = AISLE.max(room.height / 5);
    let (inner, between) = (room.grown(-aisle), aisle + rng.between(0, 1));
    let pitch = side + between;
    let pairs = (inner.width + between - 1) / (2 * pitch);
    if inner.height < 2 * side + 3 {
        return Vec::new();
    }
    let columns = (0..pairs.max(1))
        .flat_map(|pair| [inner.x + pair * pitch, inner.right() - side - pair * pitch]);
    let rows = [inner.y, inner.bottom() - side];
    columns.flat_map(|x| rows.map(|y| Rect::new(x, y, side, side))).collect()
}
