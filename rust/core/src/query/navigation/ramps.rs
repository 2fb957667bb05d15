//! The navigation of stairs.
//!
//! The floor keeps an agent's radius away from a stair's cells, as from any closed cell. An apron on
//! each landing bridges that gap, and one sloping polygon joins the two aprons:
//!
//! ```text
//! ......#######
//! ....aaRRRRRRR      a is an apron, R the ramp
//! ......#######
//! ```

use super::unit::UNIT;
use crate::map::{Stack, Stair};
use crate::{Cell, Direction, Rect};

/// The share of a cell that is free between the railings.
const BETWEEN_RAILINGS: f32 = 0.88;
/// An agent that fits between the walls gets a ramp of at least this half width, in units.
const THINNEST: i32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Ramps {
    stack: Stack,
    radius: Cell,
    /// Half of a ramp's width along X and along Y, in units. Without any, there is no ramp.
    half_width: Cell,
}

impl Ramps {
    /// `free` is the share of a cell that the walls leave in a narrow passage.
    pub fn new(stack: &Stack, radius: Cell, free: f32) -> Self {
        let half = |radius: i32| {
            let within = |share: f32| (share * UNIT as f32 / 2.0) as i32 - radius;
            within(free.min(BETWEEN_RAILINGS)).max(within(free).min(THINNEST)).max(0)
        };
        Self { stack: stack.clone(), radius, half_width: Cell::new(half(radius.x), half(radius.y)) }
    }

    /// A rectangle whose sides lie where those of every ramp do in their cells.
    pub fn sample(&self) -> Rect {
        let Cell { x, y } = self.half_width;
        Rect::new(UNIT / 2 - x, UNIT / 2 - y, 2 * x, 2 * y)
    }

    fn stairs(&self) -> impl Iterator<Item = Stair> {
        self.stack.stairs.iter().copied().filter(|_| !self.sample().is_empty())
    }

    /// The landings of each stair that has a ramp, with their aprons.
    pub fn aprons(&self) -> impl Iterator<Item = [(Cell, Rect); 2]> {
        self.stairs().map(|stair| {
            stair.ends().map(|(storey, landing, way)| {
                let landing = self.stack.on_sheet(landing, storey);
                let (Rect { x, y, width, height }, radius) = (self.sample(), self.radius);
                let apron = match way {
                    Direction::Right => Rect::new(UNIT - radius.x, y, radius.x, height),
                    Direction::Left => Rect::new(0, y, radius.x, height),
                    Direction::Down => Rect::new(x, UNIT - radius.y, width, radius.y),
                    Direction::Up => Rect::new(x, 0, width, radius.y),
                };
                (landing, apron.moved(landing * UNIT))
            })
        })
    }

    /// The first landing of each stair, and the corners of its ramp on the sheet. They go clockwise
    /// once the storeys lie on top of each other.
    pub fn outlines(&self) -> impl Iterator<Item = (Cell, [Cell; 4])> {
        self.stairs().zip(self.aprons()).map(|(stair, aprons)| {
            let side = |apron: Rect, way: Direction| {
                let (right, bottom) = (apron.right(), apron.bottom());
                let corners =
                    [(right, apron.y), (right, bottom), (apron.x, bottom), (apron.x, apron.y)];
                [1, 0]
                    .map(|turns| corners[way.turned(turns) as usize])
                    .map(|(x, y)| Cell::new(x, y))
            };
            let [a, b] = side(aprons[0].1, stair.facing);
            let [c, d] = side(aprons[1].1, stair.facing.opposite());
            (aprons[0].0, [a, b, c, d])
        })
    }
}
