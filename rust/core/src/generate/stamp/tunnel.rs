//! Finds the shortest corridor through rock that touches floor only at its two ends.

use std::collections::VecDeque;

use super::ground::Ground;
use crate::map::Connector;
use crate::{Cell, Direction, Rect};

const STEP_COST: i32 = 2;
const BEND_COST: i32 = 5;

/// A corridor to dig.
pub struct Tunnel {
    pub cost: i32,
    pub rows: Vec<Rect>,
    /// A floor cell at each end.
    pub ends: [Cell; 2],
}

/// The front row of a tunnel that is being dug, and the index of the front before it.
#[derive(Clone, Copy)]
struct Front {
    row: Rect,
    way: Direction,
    previous: Option<usize>,
}

/// The indexes of fronts: the cheapest first, and equals in the order in which they came.
#[derive(Default)]
struct Queue {
    /// No waiting front costs more than a step and a bend above `cost`, so the lists are used in a ring.
    by_cost: [VecDeque<usize>; (STEP_COST + BEND_COST + 1) as usize],
    cost: i32,
}

impl Queue {
    fn push(&mut self, cost: i32, index: usize) {
        self.by_cost[cost as usize % self.by_cost.len()].push_back(index);
    }

    fn pop(&mut self) -> Option<(i32, usize)> {
        let count = self.by_cost.len();
        (self.cost..).take(count).find_map(|cost| {
            self.cost = cost;
            Some((cost, self.by_cost[cost as usize % count].pop_front()?))
        })
    }
}

/// Digs in `window` from one of `starts` to a row of cells that `arrives` accepts. A start is the
/// first row to dig, and all starts have one width. With `opens_piece`, they are connectors.
pub fn find(
    ground: &Ground,
    window: Rect,
    starts: &[Connector],
    opens_piece: bool,
    arrives: impl Fn(Cell) -> bool,
) -> Option<Tunnel> {
    let width = starts.first()?.width();
    // A search that fails visits all the rock in the window, four times.
    window.cells().find(|&cell| arrives(cell))?;
    let first = |&Connector { rect, facing }| Front { row: rect, way: facing, previous: None };
    let mut fronts: Vec<Front> = starts.iter().map(first).collect();
    let mut queue = Queue::default();
    (0..fronts.len())
        .filter(|&it| window.encloses(fronts[it].row))
        .for_each(|it| queue.push(0, it));
    let mut is_seen = vec![[false; 4]; window.size().area()];
    let place = |row: Rect| ((row.y - window.y) * window.width + row.x - window.x) as usize;
    while let Some((cost, index)) = queue.pop() {
        let Front { row, way, previous } = fronts[index];
        if std::mem::replace(&mut is_seen[place(row)][way as usize], true) {
            continue;
        }
        if row.cells().all(&arrives) {
            return Some(trace(&fronts, index, cost));
        }
        if !is_diggable(ground, row, way, i8::from(opens_piece && previous.is_none())) {
            continue;
        }
        // A bend needs a square of new corridor with rock all round.
        let square = row.union(row.moved(way.offset() * (1 - width)));
        // A bridge is straight.
        let may_bend = is_rock(ground, square.grown(ground.thickness()))
            && square.cells().all(|cell| ground.carving.is_rock(cell));
        for turn in [0, 1, 3].into_iter().filter(|&turn| turn == 0 || may_bend) {
            let way = way.turned(turn);
            let row = row_after(square, way);
            if window.encloses(row) && !is_seen[place(row)][way as usize] {
                queue.push(cost + STEP_COST + BEND_COST * i32::from(turn != 0), fronts.len());
                fronts.push(Front { row, way, previous: Some(index) });
            }
        }
    }
    None
}

/// The row of cells along one side of `rect`.
pub fn row_after(rect: Rect, way: Direction) -> Rect {
    match way {
        Direction::Right => Rect { x: rect.right(), width: 1, ..rect },
        Direction::Down => Rect { y: rect.bottom(), height: 1, ..rect },
        Direction::Left => Rect { x: rect.x - 1, width: 1, ..rect },
        Direction::Up => Rect { y: rect.y - 1, height: 1, ..rect },
    }
}

/// Whether `row` is rock with a wall's thickness of rock at both ends, and belongs to `pieces` pieces.
pub fn is_diggable(ground: &Ground, row: Rect, way: Direction, pieces: i8) -> bool {
    let flank = way.across().offset() * ground.thickness();
    is_rock(ground, row.moved(flank).union(row.moved(flank * -1)))
        && row.cells().all(|cell| ground.pieces_at(cell) == pieces)
}

pub fn is_rock(ground: &Ground, rect: Rect) -> bool {
    !rect.cells().any(|cell| ground.carving.is_open(cell))
}

/// The tunnel whose front at `last` is floor.
fn trace(fronts: &[Front], last: usize, cost: i32) -> Tunnel {
    let path: Vec<Front> =
        std::iter::successors(Some(fronts[last]), |front| Some(fronts[front.previous?])).collect();
    let first = path[path.len() - 1];
    Tunnel {
        cost,
        rows: path[1..].iter().map(|front| front.row).collect(),
        ends: [first.row.top_left().step(first.way.opposite()), path[0].row.top_left()],
    }
}
