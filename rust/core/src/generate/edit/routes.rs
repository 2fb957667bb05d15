//! Joins the parts that no straight span reaches, by the cheapest way with bends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cells::Edit;
use super::parts::Parts;
use crate::base::lists::Lists;
use crate::{Cell, Direction, Rect, Size};

/// A way round a lake costs less than a long way across it.
const TUNNEL_COST: i32 = 2;
const BRIDGE_COST: i32 = 4;
const BEND_COST: i32 = 5;

/// A cell, and the index of the direction of the step onto it.
type Step = (Cell, usize);

/// Joins each part to its nearest other part, unless it has been joined in this call.
pub fn join(edit: &mut Edit, parts: &mut Parts) {
    let count = parts.regions.count();
    let rows = Lists::collect(count, || {
        parts.rows_where(|part| part != parts.largest).map(|(row, part)| (part, row))
    });
    for part in 0..count {
        let cells = rows.get(part).iter().flat_map(|row| row.cells());
        if rows.get(part).is_empty() || parts.is_newly_joined(part) {
            continue;
        }
        let path = search(edit, parts, part, cells).expect("the floor that was there is a way");
        dig(edit, parts, &path);
    }
    parts.merge_joined();
}

/// The cells from another part back to one of `sources`.
fn search(
    edit: &Edit,
    parts: &Parts,
    part: usize,
    sources: impl Iterator<Item = Cell>,
) -> Option<Vec<Cell>> {
    let is_passable = |cell: Cell| match parts.at(cell) {
        Some(other) => other != part,
        None => !edit.open.get(cell) && parts.may_cross(edit, cell),
    };
    let mut queue = BinaryHeap::new();
    for cell in sources {
        let ways = (0..4).filter(|&way| is_passable(cell.step(Direction::ALL[way])));
        queue.extend(ways.map(|way| Reverse((0, (cell.step(Direction::ALL[way]), way), None))));
    }
    // For each step, the direction of the step before it.
    let mut earlier: FxHashMap<Step, Option<usize>> = FxHashMap::default();
    while let Some(Reverse((cost, step @ (cell, way), before))) = queue.pop() {
        let Entry::Vacant(unvisited) = earlier.entry(step) else { continue };
        unvisited.insert(before);
        if parts.at(cell).is_some() {
            return Some(trace(step, &earlier));
        }
        let cost = cost + if edit.is_gap(cell) { BRIDGE_COST } else { TUNNEL_COST };
        for (onward, direction) in Direction::ALL.into_iter().enumerate() {
            let next = (cell.step(direction), onward);
            let is_back = direction == Direction::ALL[way].opposite();
            if !is_back && is_passable(next.0) && !earlier.contains_key(&next) {
                queue.push(Reverse((cost + BEND_COST * i32::from(onward != way), next, Some(way))));
            }
        }
    }
    None
}

fn trace((mut cell, way): Step, earlier: &FxHashMap<Step, Option<usize>>) -> Vec<Cell> {
    let (mut path, mut arrival) = (vec![cell], Some(way));
    while let Some(way) = arrival {
        arrival = earlier[&(cell, way)];
        cell = cell.step(Direction::ALL[way].opposite());
        path.push(cell);
    }
    path
}

/// Opens `path`, whose two ends are floor. Only its short straight stretches become bridges. Bends and
/// longer stretches become plain floor.
fn dig(edit: &mut Edit, parts: &mut Parts, path: &[Cell]) {
    let zone = parts.zone_of_join(edit, path[0], path[path.len() - 1]);
    let may_bridge = |steps: &[Cell]| {
        edit.is_gap(steps[1])
            && steps[1] - steps[0] == steps[2] - steps[1]
            && !steps[1].neighbors().iter().any(|&it| edit.is_bridge(it))
    };
    let cells: Vec<(Cell, bool)> = path.windows(3).map(|it| (it[1], may_bridge(it))).collect();
    for stretch in cells.chunk_by(|a, b| a.1 == b.1) {
        let is_bridge = stretch[0].1 && stretch.len() <= edit.longest_bridge as usize;
        let letter = if is_bridge { edit.carving.surfaces.bridge_letter() } else { 0 };
        for &(cell, _) in stretch {
            edit.open(cell, zone, letter);
            parts.add(cell);
        }
    }
    if parts.zone.is_none() {
        let width = Size::square(edit.style.corridor_width);
        for cell in cells.iter().flat_map(|&(cell, _)| Rect::at(cell, width).cells()) {
            let is_reached = || cell.neighbors().iter().any(|&it| parts.at(it).is_some());
            if edit.carving.is_rock(cell) && parts.may_cross(edit, cell) && is_reached() {
                edit.open(cell, zone, 0);
                parts.add(cell);
            }
        }
    }
}
