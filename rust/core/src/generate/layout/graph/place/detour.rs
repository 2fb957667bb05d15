//! Corridors that go around what is in their way, found by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Board;
use super::costs;
use super::doors::DoorRange;
use crate::base::grid::Grid;
use crate::generate::layout::connector::beside;
use crate::generate::layout::graph::rooms::corridor::{Corridor, Points};
use crate::generate::layout::graph::rooms::room::{Door, steps_between};
use crate::generate::layout::graph::topology::order::Order;
use crate::{Cell, Direction, Rect};

/// A door, and the first place outside it where a corridor can bend.
struct Exit {
    door: Door,
    inside: Cell,
    outside: Cell,
    cost: i32,
}

/// The cheapest way found to a cell, for one direction of arrival.
#[derive(Clone, Copy)]
struct Arrival {
    cost: i32,
    /// The direction before this one. `None` at an exit.
    before: Option<Direction>,
}

/// The best corridor for `link` that is at most about `longest` cells long, and its cost. Adds the
/// number of cells that were looked at to `work`.
pub fn route(
    board: &Board,
    order: &Order,
    link: usize,
    longest: i32,
    work: &mut usize,
) -> Option<(i32, Corridor)> {
    let (spacing, rooms) = (board.spacing, board.network.ends[link]);
    let [from, to] = rooms.map(|room| board.room(room).rect);
    let spare = longest - steps_between(from, to);
    let window = (from.union(to).grown(spare / 2 + spacing.stride()))
        .intersection(from.grown(longest))
        .intersection(to.grown(longest))
        .intersection(board.bounds.grown(spacing.stride()));
    let [starts, goals] = rooms.map(|room| exits(board, order, link, room, window));
    (spare >= 0 && !starts.is_empty() && !goals.is_empty()).then_some(())?;

    let origin = window.top_left();
    let mut is_open = Grid::new(window.size(), true);
    for rect in board.rects_in(window.grown(spacing.stride())) {
        let near = rect.grown(spacing.gap).moved(Cell::default() - origin);
        is_open.fill(near.union(near.moved(Cell::new(1, 1) * (1 - spacing.width))), false);
    }
    let target = goals.iter().map(|goal| Rect::of(goal.outside)).reduce(Rect::union)?;
    let mut arrivals = Grid::new(window.size(), [Arrival { cost: i32::MAX, before: None }; 4]);
    *work += window.size().area() / 16;
    let mut queue = BinaryHeap::new();
    let cheapest = starts.iter().map(|start| start.cost).min()?;
    let mut limit = cheapest + costs::STEP * longest + 4 * costs::BEND;
    let estimate = |cell: Cell| costs::STEP * steps_between(Rect::of(cell), target);
    for start in &starts {
        arrivals[start.outside - origin][start.door.facing as usize].cost = start.cost;
        queue.push(Reverse((
            start.cost + estimate(start.outside),
            start.outside,
            start.door.facing,
        )));
    }
    let mut best = None;
    while let Some(Reverse((total, cell, way))) = queue.pop().filter(|next| next.0.0 < limit) {
        let cost = arrivals[cell - origin][way as usize].cost;
        if cost + estimate(cell) < total {
            continue;
        }
        *work += 1;
        if target.contains(cell) {
            for goal in goals.iter().filter(|goal| goal.outside == cell && goal.door.facing != way)
            {
                let cost =
                    cost + goal.cost + costs::BEND * i32::from(goal.door.facing != way.opposite());
                if cost < limit {
                    (limit, best) = (cost, Some((goal, way)));
                }
            }
        }
        for next_way in [way, way.turned(1), way.turned(-1)] {
            // After a bend, a corridor goes on far enough to bend again.
            let (steps, bend) =
                if next_way == way { (1, 0) } else { (spacing.stride(), costs::BEND) };
            let ahead = |steps: i32| cell + next_way.offset() * steps;
            if (1..=steps).all(|steps| is_open.get(ahead(steps) - origin) == Some(true)) {
                let (next, cost) = (ahead(steps), cost + steps * costs::STEP + bend);
                let arrival = &mut arrivals[next - origin][next_way as usize];
                if cost < arrival.cost {
                    *arrival = Arrival { cost, before: Some(way) };
                    queue.push(Reverse((cost + estimate(next), next, next_way)));
                }
            }
        }
    }

    let (goal, mut way) = best?;
    let (mut points, mut cell) = (Points::from_slice(&[goal.inside]), goal.outside);
    points.extend((way != goal.door.facing.opposite()).then_some(cell));
    while let Some(before) = arrivals[cell - origin][way as usize].before {
        cell = cell - way.offset() * if before == way { 1 } else { spacing.stride() };
        points.extend((before != way).then_some(cell));
        way = before;
    }
    let start = starts.iter().find(|start| start.outside == cell && start.door.facing == way)?;
    points.push(start.inside);
    points.reverse();
    let corridor = Corridor::through(&points, [start.door, goal.door], spacing.width);
    let cost = start.cost + goal.cost + costs::of_corridor(&corridor, spacing);
    board.fits(link, &corridor).then_some((cost, corridor))
}

fn exits(board: &Board, order: &Order, link: usize, room: usize, window: Rect) -> Vec<Exit> {
    let (range, spacing) = (DoorRange::new(board, order, link, room), board.spacing);
    let doors = Direction::ALL.into_iter().flat_map(|facing| {
        let (first, last) = range.room.door_range(facing, spacing.width);
        (first..=last).map(move |at| Door { facing, at })
    });
    let exit = |door: Door| {
        let inside = range.room.inside(door, spacing.width);
        let outside = inside + door.facing.offset() * spacing.stride();
        let cost = window.contains(outside).then(|| range.cost(door))??;
        let doorway = range.room.doorway(door, spacing.width).rect;
        let leg = doorway.union(beside(doorway, door.facing, spacing.stride() - 1));
        board.is_clear_from(leg, room, door.facing).then_some(Exit { door, inside, outside, cost })
    };
    doors.filter_map(exit).collect()
}
