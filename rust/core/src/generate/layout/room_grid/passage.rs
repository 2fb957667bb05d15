//! The corridor between the rooms of two neighbouring slots.

use crate::base::random::Stream;
use crate::{Direction, Rect};

/// Two rooms, transposed if necessary so that the second room lies to the right of the first.
pub struct Passage {
    from: Rect,
    to: Rect,
    is_transposed: bool,
}

impl Passage {
    /// `way` leads from the first room to the second, and is right or down.
    pub fn between(from: Rect, to: Rect, way: Direction) -> Self {
        match way.is_horizontal() {
            true => Self { from, to, is_transposed: false },
            false => Self { from: from.transposed(), to: to.transposed(), is_transposed: true },
        }
    }

    /// A straight corridor in line with `middle`, the middle of either slot.
    pub fn straight(&self, middle: Rect) -> Rect {
        let (x, middle) = (self.from.right(), self.orient(middle));
        self.orient(Rect { x, width: self.to.x - x, ..middle })
    }

    /// The legs of a Z between random places on the facing walls, with the middle leg `clearance`
    /// away from both walls. `None` if the rooms are too close, or exactly in line.
    pub fn bent(&self, width: i32, clearance: i32, rng: &mut Stream) -> Option<[Rect; 3]> {
        let (from, to) = (self.from, self.to);
        let (first, last) = (from.right() + clearance, to.x - clearance - width);
        if first > last || (from.y, from.height) == (to.y, to.height) {
            return None;
        }
        let x = rng.between(first, last);
        let [out, into] = [from, to].map(|room| {
            // An opening in a corner looks like a part of the room.
            let inset = i32::from(room.height >= width + 2);
            rng.between(room.y + inset, room.bottom() - width - inset)
        });
        let legs = [
            Rect::new(from.right(), out, x - from.right(), width),
            Rect::new(x, out.min(into), width, (out - into).abs() + width),
            Rect::new(x + width, into, to.x - x - width, width),
        ];
        Some(legs.map(|leg| self.orient(leg)))
    }

    fn orient(&self, rect: Rect) -> Rect {
        if self.is_transposed { rect.transposed() } else { rect }
    }
}
