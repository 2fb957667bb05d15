//! Joins the parts that no straight span reaches, by the cheapest way with bends.

use rustc_hash::FxHashMap;

use super::cells::Edit;
use super::parts::Parts;
use crate::base::cost_queue::CostQueue;
use crate::base::lists::Lists;
use crate::{Cell, Direction, Rect, Size};

/// A way round a lake costs less than a long way across it.
const TUNNEL_COST: i32 = 2;
const BRIDGE_COST: i32 = 4;
const BEND_COST: i32 = 5;

/// A cell, and the index of the direction of the step onto it.
type Step = (Cell, u8);
/// The cost of a step, and the direction of the step before it.
type Arrival = (i32, Option<u8>);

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
    let mut steps = Steps { arrivals: FxHashMap::default(), queue: CostQueue::new() };
    for cell in sources {
        let onward = Direction::ALL.into_iter().map(|way| cell.step(way)).zip(0..);
        onward.filter(|it| is_passable(it.0)).for_each(|step| steps.offer(step, (0, None)));
    }
    while let Some((cost, step @ (cell, way))) = steps.queue.pop() {
        if parts.at(cell).is_some() {
            // The queue has no order among equal costs, so the lowest cell decides a tie.
            let ties = std::iter::from_fn(|| steps.queue.pop()).take_while(|it| it.0 == cost);
            let last =
                ties.map(|it| it.1).filter(|it| parts.at(it.0).is_some()).fold(step, Ord::min);
            return Some(steps.trace(last));
        }
        if steps.arrivals[&cell][usize::from(way)].0 < cost {
            continue;
        }
        let cost = cost + if edit.is_gap(cell) { BRIDGE_COST } else { TUNNEL_COST };
        for (direction, onward) in Direction::ALL.into_iter().zip(0..) {
            let is_back = direction == Direction::ALL[usize::from(way)].opposite();
            if !is_back && is_passable(cell.step(direction)) {
                let cost = cost + BEND_COST * i32::from(onward != way);
                steps.offer((cell.step(direction), onward), (cost, Some(way)));
            }
        }
    }
    None
}

/// The steps that a search has found.
struct Steps {
    /// For each cell, the best arrival in each direction.
    arrivals: FxHashMap<Cell, [Arrival; 4]>,
    /// The steps that wait for their turn.
    queue: CostQueue<Step>,
}

impl Steps {
    fn offer(&mut self, step @ (cell, way): Step, arrival @ (cost, _): Arrival) {
        let known = self.arrivals.entry(cell).or_insert([(i32::MAX, None); 4]);
        // Arriving in another direction and then bending would be cheaper.
        if known.iter().any(|other| other.0 < cost - BEND_COST) {
            return;
        }
        let known = &mut known[usize::from(way)];
        if cost < known.0 {
            self.queue.push(cost, step);
        }
        *known = arrival.min(*known);
    }

    /// The cells from `last` back to a source.
    fn trace(&self, (mut cell, way): Step) -> Vec<Cell> {
        let (mut path, mut arrival) = (vec![cell], Some(way));
        while let Some(way) = arrival.map(usize::from) {
            arrival = self.arrivals[&cell][way].1;
            cell = cell.step(Direction::ALL[way].opposite());
            path.push(cell);
        }
        path
    }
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
