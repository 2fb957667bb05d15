//! What makes one place better than another. A cell of corridor too many costs 10.
//!
//! The numbers decide what a seed gives.

use crate::generate::layout::graph::rooms::corridor::Corridor;
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::{Rect, Size};

pub const STEP: i32 = 10;
pub const BEND: i32 = 35;
/// A straight corridor where a bend is wanted.
pub const NO_BEND: i32 = 150;
/// A door that is not at a slot.
pub const OFF_SLOT: i32 = 14;
/// A room that has another size than was drawn for it.
pub const RESIZED: i32 = 14;
/// Each link that is still to come and has no slot left.
pub const NO_SLOT: i32 = 200;
/// A large branch that has no straight way to open space, times the root of its room count.
pub const NO_WAY_OUT: i32 = 100;
/// Each cell by which a wing reaches behind its first room.
pub const BEHIND: i32 = 8;
/// A link that needs more than one bend, on top of its length.
pub const DETOUR: i32 = 200;
/// Each cell between a room of a loop and the place where the loop should pass.
pub const OFF_COURSE: i32 = 4;
/// Each cell by which the map is larger than `max_size`.
pub const OVERFLOW: i32 = 60;
/// The most that chance adds.
pub const NOISE: i32 = 12;

pub fn of_length(length: i32, spacing: Spacing) -> i32 {
    STEP * ((length - spacing.length.max).max(0) + 2 * (spacing.length.min - length).max(0))
}

pub fn of_corridor(corridor: &Corridor, spacing: Spacing) -> i32 {
    of_length(corridor.length, spacing) + BEND * corridor.bends()
}

/// The cells by which `size` is larger than `space`.
pub fn overflow(size: Size, space: Size) -> i32 {
    (size.width - space.width).max(0) + (size.height - space.height).max(0)
}

/// Small maps are best, and wide maps are better than high maps, as screens are wide.
pub fn of_bounds(bounds: Rect, spacing: Spacing) -> i32 {
    let (width, height) = (2 * bounds.width, 3 * bounds.height);
    (width + height) / 2 + width.max(height) + OVERFLOW * overflow(bounds.size(), spacing.space)
}
