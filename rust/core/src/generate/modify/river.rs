//! Rivers that wind from one edge to the opposite one.

use std::cmp::Reverse;

use super::curve::{UNIT, meander};
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::edit::Edit;
use crate::{Rect, Span};

/// How many courses are tried for one that meets much floor, but no piece and no other river.
const TRIED_COURSES: usize = 6;
/// A course that has no other fault is taken at once if it meets floor in this many quarters of its rows.
const ENOUGH_QUARTERS: usize = 2;

pub fn rivers(edit: &Edit, count: i32, width: Span, rng: &mut Stream) -> BitGrid {
    let mut rivers = BitGrid::new(edit.size());
    let is_upright = rng.chance(0.5);
    let is_upright = edit.room.map_or(is_upright, |room| room.width >= room.height);
    for _ in 0..count {
        let width = rng.between(width.min, width.max);
        let faults = |rows: &Vec<Rect>| {
            let count = |cells: &BitGrid| rows.iter().filter(|&&row| cells.any_in(row)).count();
            let on_floor = count(&edit.open);
            (on_floor == 0, count(&edit.fixed), count(&rivers), Reverse(4 * on_floor / rows.len()))
        };
        let mut tried = Vec::new();
        for _ in 0..TRIED_COURSES {
            let rows = course(edit.extent(), is_upright, width, rng);
            let faults = faults(&rows);
            tried.push((faults, rows));
            if faults <= (false, 0, 0, Reverse(ENOUGH_QUARTERS)) {
                break;
            }
        }
        let best = tried.into_iter().min_by_key(|it| it.0).map(|it| it.1).unwrap_or_default();
        best.into_iter().for_each(|row| rivers.fill(row, true));
    }
    rivers
}

/// The rows across a river. Each shares a side with the next.
fn course(extent: Rect, is_upright: bool, width: i32, rng: &mut Stream) -> Vec<Rect> {
    let view = |rect: Rect| if is_upright { rect } else { rect.transposed() };
    let Rect { x: left, y: top, width: breadth, height: length } = view(extent);
    let reach = (breadth / 5).min(16 + 2 * width);
    let margin = (reach + width).min(breadth / 2);
    let middle = left + rng.between(margin, breadth - margin);
    let bends = meander(length + 1, 4 + width, reach, rng);
    let swells = meander(length, 5, 1, rng);
    let row = |y: usize| {
        let (here, next) = (bends[y], bends[y + 1]);
        // A slanting river needs longer rows to be as wide.
        let slant = (UNIT.pow(2) + (next - here).pow(2)).isqrt();
        let across = width * slant + if width > 1 { swells[y].max(0) } else { 0 };
        let cell = |offset: i32| middle + offset.div_euclid(UNIT);
        let from = cell(here - across / 2 + UNIT / 2).min(cell(next));
        let to = cell(here + across / 2 + UNIT / 2).max(cell(next) + 1);
        let (from, to) = (from.min(cell(here)), to.max(cell(here) + 1));
        view(Rect::new(from, top + y as i32, to - from, 1)).intersection(extent)
    };
    (0..length as usize).map(row).collect()
}
