//! The squares that walkers have dug, and where a new walker may start.
//!
//! Left alone, random walks pile up in one open field and never reach the rest of a large map. So
//! the ground is divided into districts, and walkers keep out of a district that has its share of floor.

use crate::base::grid::{BitGrid, Grid};
use crate::base::random::Stream;
use crate::{Cell, Direction, Rect, Size};

/// The side of a district, in squares.
const DISTRICT: i32 = 8;
/// How much more floor than the average a district may have, in percent.
const SLACK: usize = 5;
/// Until the trail has run out this often, a new walker starts only where it can dig two squares
/// that touch no other floor.
const CAREFUL_REFILLS: u32 = 2;

pub struct Ground {
    pub dug: BitGrid,
    pub count: usize,
    /// How many more squares may be dug in each district.
    allowance: Grid<i16>,
    /// The dug squares that may still have rock beside them, the latest last.
    trail: Vec<[u16; 2]>,
    /// How often the trail has run out.
    refills: u32,
}

impl Ground {
    /// Solid rock, of which `wanted` squares will be dug.
    pub fn new(size: Size, wanted: usize) -> Self {
        let [columns, rows] = [size.width, size.height].map(|it| (it + DISTRICT - 1) / DISTRICT);
        let dug = BitGrid::new(size);
        let allowance = Grid::from_fn(Size::new(columns, rows), |district| {
            let squares = Rect::at(district * DISTRICT, Size::square(DISTRICT));
            let area = squares.intersection(dug.bounds()).size().area() as u64;
            let share = area * wanted as u64 * (100 + SLACK) as u64;
            share.div_ceil(100 * size.area() as u64) as i16
        });
        Self { dug, count: 0, allowance, trail: Vec::with_capacity(wanted), refills: 0 }
    }

    /// Whether `square` lies on the ground, in a district that is not full.
    pub fn has_space_at(&self, square: Cell) -> bool {
        self.dug.bounds().contains(square) && self.allowance[district_of(square)] > 0
    }

    /// Whether a step onto `square` with that `heading` would touch floor ahead or at its sides.
    #[inline]
    pub fn would_merge(&self, square: Cell, heading: Direction) -> bool {
        let around = Rect::of(square).grown(1);
        self.dug.any_in(around.intersection(around.moved(heading.offset())))
    }

    /// Whether `room` would touch any floor but the dug square `entrance`.
    pub fn would_merge_room(&mut self, room: Rect, entrance: Cell) -> bool {
        self.dug.set(entrance, false);
        let touches = self.dug.any_in(room.grown(1));
        self.dug.set(entrance, true);
        touches
    }

    #[inline]
    pub fn dig(&mut self, square: Cell) {
        if !self.dug.get(square) {
            self.dug.set(square, true);
            self.count += 1;
            self.allowance[district_of(square)] -= 1;
            self.trail.push([square.x as u16, square.y as u16]);
        }
    }

    /// Rock with space beside the latest floor that has any, and the way to it from that floor. Some
    /// floor and some rock must exist.
    pub fn fresh_rock(&mut self, rng: &mut Stream) -> (Cell, Direction) {
        let first = Direction::ALL[rng.index(4)];
        loop {
            while let Some(&[x, y]) = self.trail.last() {
                let floor = Cell::new(x.into(), y.into());
                let mut beside =
                    (0..4).map(|it| first.turned(it)).map(|way| (floor.step(way), way));
                let is_fresh = |&(square, way): &(Cell, Direction)| {
                    let can_go_on = |it: Cell| self.has_space_at(it) && !self.would_merge(it, way);
                    self.has_space_at(square)
                        && !self.dug.get(square)
                        && (self.refills >= CAREFUL_REFILLS
                            || can_go_on(square) && can_go_on(square.step(way)))
                };
                if let Some(found) = beside.find(is_fresh) {
                    return found;
                }
                self.trail.pop();
            }
            // After a few refills no district can be full, and any rock will do.
            self.refills += 1;
            self.allowance.values_mut().iter_mut().for_each(|it| *it += DISTRICT as i16);
            self.trail.extend(self.dug.cells().map(|it| [it.x as u16, it.y as u16]));
        }
    }
}

fn district_of(square: Cell) -> Cell {
    Cell::new(square.x / DISTRICT, square.y / DISTRICT)
}
