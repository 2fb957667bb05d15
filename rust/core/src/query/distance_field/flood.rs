//! Measures distances outward from the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use rustc_hash::FxHashSet;

use super::moves::{OFFSETS, is_clear};
use crate::base::grid::{Place, SparseGrid};
use crate::map::CellReader;
use crate::{Cell, Rect};

/// No field reaches farther.
pub const MAX_DISTANCE: i32 = 1_000_000_000;

/// A cell that has no distance yet holds one of these. Most floor is known to be `PLAIN`: it costs 1
/// and is not blocked. For an `UNREAD` cell, the map must be asked.
const UNREAD: i32 = -1;
const NOT_WALKABLE: i32 = -2;
const PLAIN: i32 = -3;

/// The cost of the cheapest way from each cell to a goal, or a negative number if there is none
/// within `limit`. A `blocked` cell gets a distance too, but no way leads through it.
///
/// All steps onto one cell cost the same. So if cells are taken in the order of their distance plus
/// their cost, the first distance that a cell gets is final.
pub fn flood(
    map: &impl CellReader,
    goals: &[Cell],
    blocked: &FxHashSet<Cell>,
    limit: i32,
    diagonals: bool,
) -> SparseGrid<i32> {
    let mut sorted: Vec<_> = blocked.iter().copied().collect();
    sorted.sort_unstable();
    let (distances, next, later) = (SparseGrid::new(UNREAD), Vec::new(), BinaryHeap::new());
    let mut flood = Flood { map, blocked: sorted, distances, next, later };
    for &goal in goals.iter().filter(|&&goal| map.is_walkable(goal)) {
        let place = flood.place(goal);
        flood.visit(place, 0);
    }
    let (mut current, mut others, mut distance) = (Vec::new(), Vec::new(), 0);
    while let Some(next) = flood.take_next(distance, &mut current).filter(|&it| it <= limit) {
        distance = next;
        flood.step_onto_plain_floor(&current, distance, &mut others);
        for from in others.drain(..) {
            OFFSETS[..4].iter().for_each(|&offset| flood.step(from, offset, distance));
        }
        for &from in current.iter().take_while(|_| diagonals) {
            OFFSETS[4..].iter().for_each(|&offset| flood.step_diagonally(from, offset, distance));
        }
    }
    flood.distances
}

struct Flood<'a, M> {
    map: &'a M,
    /// Sorted.
    blocked: Vec<Cell>,
    distances: SparseGrid<i32>,
    /// The cells of cost 1 that got the latest distance. Most cells pass through here.
    next: Vec<Place>,
    /// The other cells, each with the distance that it gives to its neighbours.
    later: BinaryHeap<Reverse<(i32, Place)>>,
}

impl<M: CellReader> Flood<'_, M> {
    /// Fills `cells` with those that give the next distance after `distance`, and returns it.
    fn take_next(&mut self, distance: i32, cells: &mut Vec<Place>) -> Option<i32> {
        let next = if self.next.is_empty() { self.later.peek()?.0.0 } else { distance + 1 };
        cells.clear();
        std::mem::swap(cells, &mut self.next);
        while self.later.peek().is_some_and(|it| it.0.0 == next) {
            cells.extend(self.later.pop().map(|it| it.0.1));
        }
        Some(next)
    }

    /// Takes the side steps from those `cells` that have only known cells around them, and adds the
    /// rest to `others`. It has no branch on whether a neighbour is new, which no processor can predict.
    fn step_onto_plain_floor(&mut self, cells: &[Place], distance: i32, others: &mut Vec<Place>) {
        let mut count = self.next.len();
        self.next.resize(count + 4 * cells.len(), Place::default());
        for &from in cells {
            let around = from.neighbors().map(|all| all.map(|it| (it, self.distances[it])));
            match around.filter(|all| all.iter().fold(true, |known, it| known & (it.1 != UNREAD))) {
                None => others.push(from),
                Some(around) => {
                    for (place, old) in around {
                        self.distances[place] = select_unpredictable(old == PLAIN, distance, old);
                        self.next[count] = place;
                        count += usize::from(old == PLAIN);
                    }
                }
            }
        }
        self.next.truncate(count);
    }

    #[inline]
    fn step(&mut self, from: Place, offset: Cell, distance: i32) {
        let place = self.beside(from, offset);
        self.visit(place, distance);
    }

    fn step_diagonally(&mut self, from: Place, offset: Cell, distance: i32) {
        let place = self.beside(from, offset);
        let is_new = [UNREAD, PLAIN].contains(&self.distances[place]);
        if is_new && is_clear(self.map, self.distances.cell(from), offset) {
            self.visit(place, distance);
        }
    }

    #[inline]
    fn beside(&mut self, from: Place, offset: Cell) -> Place {
        let place = self.distances.beside(from, offset);
        place.unwrap_or_else(|| self.place(self.distances.cell(from) + offset))
    }

    fn place(&mut self, cell: Cell) -> Place {
        self.distances
            .place_with(cell, |square, values| read(self.map, &self.blocked, square, values))
    }

    #[inline]
    fn visit(&mut self, place: Place, distance: i32) {
        let cost = match self.distances[place] {
            PLAIN => Some(1),
            UNREAD => {
                let cell = self.distances.cell(place);
                let Some(cost) = self.map.cost(cell) else {
                    return self.distances[place] = NOT_WALKABLE;
                };
                self.blocked.binary_search(&cell).is_err().then_some(cost)
            }
            _ => return,
        };
        self.distances[place] = distance;
        match cost {
            None => {}
            Some(1) => self.next.push(place),
            Some(cost) => self.later.push(Reverse((distance + cost, place))),
        }
    }
}

/// Notes what the map can tell of a whole row at once. The other cells of `square` stay unread.
#[inline(never)]
fn read(map: &impl CellReader, blocked: &[Cell], square: Rect, values: &mut [i32]) {
    for (y, row) in (square.y..).zip(values.chunks_mut(square.width as usize)) {
        let kinds = map.bare_row(Cell::new(square.x, y), row.len());
        for (value, kind) in row.iter_mut().zip(kinds) {
            *value = if kind.is_walkable() { PLAIN } else { NOT_WALKABLE };
        }
    }
    let columns = &blocked[blocked.partition_point(|cell| cell.x < square.x)..];
    let columns = columns.iter().take_while(|cell| cell.x < square.right());
    for local in
        columns.filter(|&&cell| square.contains(cell)).map(|&cell| cell - square.top_left())
    {
        values[(local.y * square.width + local.x) as usize] = UNREAD;
    }
}
