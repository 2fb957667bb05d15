//! The distances that rooms and corridors keep.

use crate::generate::layout::graph::settings::GraphLayout;
use crate::{Size, Span};

/// In cells.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    /// Between any two floors that are not joined. Each has a wall of its own, so it is at least 2.
    pub gap: i32,
    /// Of a corridor.
    pub width: i32,
    /// Of a corridor that nothing forces to be longer.
    pub length: Span,
    /// The shortest side of a generated room.
    pub least_side: i32,
    /// What the floor should fit in.
    pub space: Size,
}

impl Spacing {
    /// A corridor that has a secret door at each end needs a cell between them.
    pub fn of(layout: &GraphLayout, has_secret_shortcut: bool) -> Self {
        let least_gap = if has_secret_shortcut { 3 } else { 2 };
        let (gap, width) = (layout.min_wall_thickness.max(least_gap), layout.corridor_width);
        let (Span { min, max }, least) = (layout.corridor_length, layout.min_room_size);
        let inside = |side: i32| side - 2 * layout.margin();
        Self {
            gap,
            width,
            length: Span::new(min.max(gap), max.max(gap)),
            least_side: least.width.min(least.height).max(width + 2),
            space: Size::new(inside(layout.max_size.width), inside(layout.max_size.height)),
        }
    }

    /// From a corridor to the nearest one beside it, and so from one bend to the next.
    pub fn stride(self) -> i32 {
        self.width + self.gap
    }

    /// From a door to the next in the same wall, so that a small room fits in front of each.
    pub fn door_pitch(self) -> i32 {
        (self.least_side + self.length.min + 4) / 2 * 2
    }
}
