//! What a room may look like before it has a place.

use smallvec::SmallVec;

use super::room::{Door, PlacedRoom};
use super::spacing::Spacing;
use super::stamp::Stamp;
use crate::base::random::Stream;
use crate::generate::layout::graph::settings::GraphLayout;
use crate::{Cell, Direction, Rect, Size};

#[derive(Clone, Copy, Debug)]
pub enum Template<'a> {
    Generated(Sizes),
    Piece(&'a Stamp),
}

/// Where a generated room would like its doors. With every door in the middle of a wall, a graph of
/// many forks would be the same cross for each seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorPattern {
    Middle,
    /// Near both ends of the long walls, if those are long enough.
    Pairs,
    /// Near one end of each wall, as on a pinwheel.
    Pinwheel {
        is_clockwise: bool,
    },
}

/// The sizes that a generated room may have.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub min: Size,
    pub max: Size,
    pub link_count: usize,
    /// Where in the range the room should be, from and to, in hundredths.
    pub share: (i32, i32),
    pub pattern: DoorPattern,
}

impl Sizes {
    /// Rooms with more links are larger, which shows a player where the ways meet.
    /// `least` is what the room's role needs, with the longer side first.
    pub fn new(layout: &GraphLayout, least: Size, link_count: usize, is_grand: bool) -> Self {
        let larger = |a: Size, b: Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        let is_upright = layout.max_room_size.height > layout.max_room_size.width;
        let min = larger(layout.min_room_size, if is_upright { least.transposed() } else { least });
        let max = larger(layout.max_room_size, min);
        let share = match link_count {
            _ if is_grand => (60, 100),
            0 | 1 => (0, 55),
            2 => (0, 80),
            3 => (30, 100),
            _ => (60, 100),
        };
        Self { min, max, link_count, share, pattern: DoorPattern::Middle }
    }

    /// The same sizes, with a random pattern if the room is a fork.
    #[must_use]
    pub fn with_any_pattern(self, rng: &mut Stream) -> Self {
        let pattern = match rng.index(10) {
            _ if !(3..=4).contains(&self.link_count) => DoorPattern::Middle,
            0..4 => DoorPattern::Middle,
            4..8 => DoorPattern::Pairs,
            last => DoorPattern::Pinwheel { is_clockwise: last == 9 },
        };
        Self { pattern, ..self }
    }

    /// The same range, with the smallest size wanted.
    #[must_use]
    pub fn smallest(self) -> Self {
        Self { share: (0, 0), pattern: DoorPattern::Middle, ..self }
    }

    /// A room with its top left at (0, 0), and a slot for each link.
    pub fn draw(self, spacing: Spacing, rng: &mut Stream) -> PlacedRoom {
        let mut side = |min: i32, max: i32| {
            let side = min + ((max - min) * rng.between(self.share.0, self.share.1) + 50) / 100;
            // A door can be in the middle of a wall only if both are odd or both are even.
            let is_off = (side - spacing.width) % 2 != 0;
            let side = [side - 1, side + 1]
                .into_iter()
                .find(|it| is_off && (min..=max).contains(it))
                .unwrap_or(side);
            side.max(spacing.width + 2)
        };
        let mut sides =
            [side(self.min.width, self.max.width), side(self.min.height, self.max.height)];
        let mut counts = [1, 1];
        let first = if self.link_count > 4 { usize::from(sides[1] > sides[0]) } else { 0 };
        while 2 * (counts[0] + counts[1]) < self.link_count as i32 {
            let axis = if 2 * counts[first] <= 3 * counts[1 - first] { first } else { 1 - first };
            sides[axis] = sides[axis].max(counts[axis] * spacing.door_pitch() + spacing.width + 2);
            counts[axis] += 1;
        }
        let rect = Rect::at(Cell::default(), Size::new(sides[0], sides[1]));
        let mut slots = SmallVec::new();
        for facing in Direction::ALL {
            let axis = usize::from(facing.is_horizontal());
            let (free, pitch) = (sides[axis] - spacing.width, spacing.door_pitch());
            let (first, count, pitch) = match self.pattern {
                DoorPattern::Pairs if sides[axis] > sides[1 - axis] && free - 2 >= pitch - 4 => {
                    let first = 1.max((free - pitch) / 2);
                    (first, 2, free - 2 * first)
                }
                DoorPattern::Pinwheel { is_clockwise } => {
                    let leads = matches!(facing, Direction::Up | Direction::Right) == is_clockwise;
                    let first = 1.max(free / 4);
                    (if leads { free - first } else { first }, 1, pitch)
                }
                _ => ((free - (counts[axis] - 1) * pitch) / 2, counts[axis], pitch),
            };
            slots.extend((0..count).map(|index| Door { facing, at: first + index * pitch }));
        }
        PlacedRoom { rect, slots, orientation: None }
    }
}

impl Template<'_> {
    /// One look of the room, at any place.
    pub fn draw(self, spacing: Spacing, rng: &mut Stream) -> PlacedRoom {
        match self {
            Self::Generated(sizes) => sizes.draw(spacing, rng),
            Self::Piece(stamp) => stamp.orientations[rng.index(stamp.orientations.len())].1.clone(),
        }
    }

    /// The template for a map that is short of space.
    #[must_use]
    pub fn smallest(self) -> Self {
        if let Self::Generated(sizes) = self { Self::Generated(sizes.smallest()) } else { self }
    }
}
