//! The corridor of one link.

use smallvec::SmallVec;

use super::room::{Door, PlacedRoom, along_wall};
use crate::{Cell, Direction, Rect};

/// The ends and the bends of a corridor. Each is the top left of a square of the corridor's width.
/// The first and the last square lie just inside the rooms.
pub type Points = SmallVec<[Cell; 4]>;

#[derive(Clone, Debug)]
pub struct Corridor {
    /// At the first leg and at the last leg.
    pub doors: [Door; 2],
    /// The straight parts in order. They overlap at the bends.
    pub legs: SmallVec<[Rect; 3]>,
    /// The steps from one door to the other, plus one.
    pub length: i32,
}

impl Corridor {
    pub fn through(points: &[Cell], doors: [Door; 2], width: i32) -> Self {
        let leg = |pair: &[Cell]| {
            let line = Rect::spanning(pair[0], pair[1]);
            Rect { width: line.width + width - 1, height: line.height + width - 1, ..line }
        };
        let mut legs: SmallVec<[Rect; 3]> = points.windows(2).map(leg).collect();
        for (index, door) in [(0, doors[0]), (legs.len() - 1, doors[1])] {
            let leg = &mut legs[index];
            match door.facing {
                Direction::Right => (leg.x, leg.width) = (leg.x + width, leg.width - width),
                Direction::Down => (leg.y, leg.height) = (leg.y + width, leg.height - width),
                Direction::Left => leg.width -= width,
                Direction::Up => leg.height -= width,
            }
        }
        let steps: i32 = points.windows(2).map(|pair| pair[0].steps_to(pair[1])).sum();
        Self { doors, legs, length: steps - width }
    }

    pub fn move_by(&mut self, offset: Cell) {
        self.doors.iter_mut().for_each(|door| door.at += along_wall(offset, door.facing));
        self.legs.iter_mut().for_each(|leg| *leg = leg.moved(offset));
    }

    pub fn reverse(&mut self) {
        self.doors.reverse();
        self.legs.reverse();
    }

    pub fn bends(&self) -> i32 {
        self.legs.len() as i32 - 1
    }
}

/// Every room and every link of a graph, each at its place. A corridor runs from the first room of
/// its link to the second.
pub struct FloorPlan {
    pub rooms: Vec<PlacedRoom>,
    pub corridors: Vec<Corridor>,
}

impl FloorPlan {
    /// Puts the top left of [`Self::bounds`] at `corner`.
    pub fn move_to(&mut self, corner: Cell) {
        let offset = corner - self.bounds().top_left();
        self.rooms.iter_mut().for_each(|room| room.move_by(offset));
        self.corridors.iter_mut().for_each(|corridor| corridor.move_by(offset));
    }

    /// Grows with the square of each corridor's length and of each room's longer side.
    pub fn stretch(&self) -> i64 {
        let sides = self.rooms.iter().map(|room| room.rect.width.max(room.rect.height));
        let lengths = self.corridors.iter().map(|corridor| corridor.length);
        sides.chain(lengths).map(|cells| i64::from(cells).pow(2)).sum()
    }

    pub fn bounds(&self) -> Rect {
        let legs = self.corridors.iter().flat_map(|corridor| corridor.legs.iter().copied());
        self.rooms.iter().map(|room| room.rect).chain(legs).reduce(Rect::union).unwrap_or_default()
    }
}
