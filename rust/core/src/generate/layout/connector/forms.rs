//! The five shapes of a procedural room, each a few overlapping rectangles.
//!
//! ```text
//! ......    ....    ....      ......   ..  ..
//! ......   ......   ......    ..  ..   ......
//! ......    ....      ....    ......   ......
//! ```

use smallvec::smallvec;

use super::geometry::Footprint;
use crate::base::random::Stream;
use crate::map::Placement;
use crate::{Cell, Rect, Size};

/// No part of a room is narrower than this, so that the largest enemy can reach the whole room.
pub const AISLE: i32 = 3;
/// The most rectangles in a floor.
pub const MOST_RECTS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Rectangle,
    CutCorners,
    Stepped,
    Hollow,
    Indented,
}

impl Form {
    pub const ALL: [Self; 5] =
        [Self::Rectangle, Self::CutCorners, Self::Stepped, Self::Hollow, Self::Indented];

    pub fn name(self) -> &'static str {
        ["rectangle", "cut_corners", "stepped", "hollow", "indented"][self as usize]
    }

    /// Whether a room of that size can have this form, with walls that thick.
    pub fn fits(self, size: Size, thickness: i32) -> bool {
        let (long, short) = (size.width.max(size.height), size.width.min(size.height));
        match self {
            Self::Rectangle => true,
            Self::CutCorners => short >= AISLE + 2,
            Self::Stepped => short >= AISLE + 2 && long >= 2 * AISLE,
            Self::Hollow => short >= 2 * AISLE + thickness.max(2),
            Self::Indented => short >= AISLE + 2 && long >= 2 * AISLE + thickness.max(2),
        }
    }

    /// A floor that spans `size` from (0, 0). The form must fit.
    pub fn floor(self, size: Size, thickness: i32, rng: &mut Stream) -> Footprint {
        // Each form is drawn with its long side horizontal, then turned at random to match `size`.
        let is_upright = size.height > size.width;
        let Size { width, height } = if is_upright { size.transposed() } else { size };
        let mut floor = match self {
            Self::Rectangle => return smallvec![Rect::at(Cell::default(), size)],
            Self::CutCorners => cut_corners(width, height, rng),
            Self::Stepped => stepped(width, height, rng),
            Self::Hollow => hollow(width, height, thickness.max(2), rng),
            Self::Indented => indented(width, height, thickness.max(2), rng),
        };
        let placement = Placement {
            rect: Rect::at(Cell::default(), size),
            turns: i32::from(is_upright) + 2 * rng.between(0, 1),
            is_mirrored: rng.chance(0.5),
        };
        floor.iter_mut().for_each(|rect| *rect = placement.rect_on_map(*rect));
        floor
    }
}

/// A room with its corners cut off: square cuts, or on a larger room steps that look like a bevel.
fn cut_corners(width: i32, height: i32, rng: &mut Stream) -> Footprint {
    let cut = rng.between((height / 6).max(1), (height / 4).max(1));
    let inset = |x: i32, y: i32| Rect::new(x, y, width - 2 * x, height - 2 * y);
    let steps = if rng.chance(0.6) { cut.min(MOST_RECTS as i32 - 1) } else { 1 };
    (0..=steps).map(|step| inset(cut * step / steps, cut * (steps - step) / steps)).collect()
}

/// Two overlapping rectangles, offset diagonally.
fn stepped(width: i32, height: i32, rng: &mut Stream) -> Footprint {
    let shift = rng.between((height / 5).max(1), (height / 3).min(height - AISLE - 1));
    let shift = shift.min((height - AISLE) / 2);
    let cut = |rng: &mut Stream| rng.between((width / 4).max(2), (width * 2 / 5).max(2));
    let (left, right) = (cut(rng), cut(rng));
    smallvec![
        Rect::new(0, 0, width - right, height - shift),
        Rect::new(left, shift, width - left, height - shift),
    ]
}

/// A ring around a block of at least `block` cells a side.
fn hollow(width: i32, height: i32, block: i32, rng: &mut Stream) -> Footprint {
    let mut aisle =
        |side: i32| rng.between(side * 3 / 10, side * 2 / 5).clamp(AISLE, (side - block) / 2);
    let (x, y) = (aisle(width), aisle(height));
    smallvec![
        Rect::new(0, 0, width, y),
        Rect::new(0, height - y, width, y),
        Rect::new(0, 0, x, height),
        Rect::new(width - x, 0, x, height),
    ]
}

/// A notch, at least `narrowest` cells wide, in a long wall.
fn indented(width: i32, height: i32, narrowest: i32, rng: &mut Stream) -> Footprint {
    let notch = rng.between(width / 5, width / 3).clamp(narrowest, width - 2 * AISLE);
    let arm = ((width - notch) / 3).max(AISLE);
    let left = rng.between(arm, width - notch - arm);
    let depth = rng.between(height / 4, height * 2 / 5).clamp(2, height - AISLE);
    smallvec![
        Rect::new(0, depth, width, height - depth),
        Rect::new(0, 0, left, height),
        Rect::new(left + notch, 0, width - left - notch, height),
    ]
}
