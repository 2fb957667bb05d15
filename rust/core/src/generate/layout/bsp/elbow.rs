//! L-shaped corridors from the centre of one room to the centre of another, through whatever
//! lies between.

use super::settings::{Bend, BspLayout};
use super::tree::Split;
use crate::base::random::Stream;
use crate::{Cell, Rect, Size};

pub fn first_rooms(split: &Split, rooms: &[Rect]) -> [Rect; 2] {
    [0, 1].map(|half| rooms[split.leaves[half].start])
}

/// The room of each half whose centres are fewest steps apart.
pub fn nearest_rooms(split: &Split, rooms: &[Rect]) -> [Rect; 2] {
    // Two rooms are at least as far apart as the sum of their distances to the cut. Sorting by that
    // distance means that only rooms near the cut are compared.
    let [first, second] = [0, 1].map(|half| {
        let from_cut = |&room: &Rect| ((split.view(room).center().x - split.cut).abs(), room);
        let mut sorted: Vec<_> = rooms[split.leaves[half].clone()].iter().map(from_cut).collect();
        sorted.sort_by_key(|&(distance, _)| distance);
        sorted
    });
    let mut best = (i32::MAX, first_rooms(split, rooms));
    for &(a_distance, a) in &first {
        for &(b_distance, b) in &second {
            if a_distance + b_distance >= best.0 {
                break;
            }
            let steps = a.center().steps_to(b.center());
            if steps < best.0 {
                best = (steps, [a, b]);
            }
        }
    }
    best.1
}

/// The legs of the corridor between two rooms.
pub fn corridor(layout: &BspLayout, rooms: [Rect; 2], rng: &mut Stream) -> Vec<Rect> {
    let brush = Size::square(layout.corridor_width);
    let [from, to] = rooms.map(|room| room.center() - Cell::new(brush.width / 2, brush.height / 2));
    let horizontal_first = layout.corridor_bend == Bend::HorizontalFirst || rng.chance(0.5);
    let bend = if horizontal_first { Cell::new(to.x, from.y) } else { Cell::new(from.x, to.y) };
    [from, to].map(|end| Rect::at(end, brush).union(Rect::at(bend, brush))).into()
}
