//! The settings of the maze layout, and their checks.

use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::generate::frame::Frame;
use crate::{Result, Size, Span, refuse};

/// As the upper `room_count`, leaves the number of rooms to `room_coverage`.
pub const BY_COVERAGE: i32 = -1;

/// The longest side of a room, which bounds the cost of trying one position.
const MAX_ROOM_SIDE: i32 = 256;

/// How the perfect maze is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// An even texture with many short branches.
    Eller,
    /// Drifts diagonally to an open top row and left column.
    BinaryTree,
    /// Long straight walls and corridors.
    RecursiveDivision,
    /// Long winding corridors and few dead ends.
    RecursiveBacktracker,
}

/// The settings of `DungeonMazeLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::maze::MazeLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, Span, generate};
///
/// let layout = MazeLayout { room_count: Span::new(0, 0), loop_share: 0.0, ..Default::default() };
/// let map = generate(&Request::new(layout, 7))?;
/// assert_eq!([map.stat(Stat::Rooms), map.stat(Stat::Loops)], [0, 0]);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MazeLayout {
    pub frame: Frame,
    pub algorithm: Algorithm,
    pub corridor_width: i32,
    pub wall_thickness: i32,
    pub sparseness: f64,
    pub loop_share: f64,
    pub room_count: Span,
    pub room_coverage: f64,
    pub min_room_size: Size,
    pub max_room_size: Size,
    pub beside_corridor_weight: f64,
    pub over_corridor_weight: f64,
    pub extra_entrance_chance: f64,
    pub doors: bool,
}

impl Default for MazeLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            algorithm: Algorithm::Eller,
            corridor_width: 1,
            wall_thickness: 1,
            sparseness: 0.6,
            loop_share: 0.3,
            room_count: Span::new(0, BY_COVERAGE),
            room_coverage: 0.25,
            min_room_size: Size::new(5, 5),
            max_room_size: Size::new(11, 7),
            beside_corridor_weight: 1.0,
            over_corridor_weight: 3.0,
            extra_entrance_chance: 0.25,
            doors: true,
        }
    }
}

impl MazeLayout {
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        check::within("wall_thickness", self.wall_thickness, 1..=16)?;
        check::share("sparseness", self.sparseness)?;
        check::share("loop_share", self.loop_share)?;
        let counts = 0..=MAX_SIDE * MAX_SIDE;
        match self.room_count.max {
            BY_COVERAGE => check::within("room_count.x", self.room_count.min, counts)?,
            _ => check::span("room_count", self.room_count, counts)?,
        }
        check::share("room_coverage", self.room_coverage)?;
        check::size("min_room_size", self.min_room_size, 2..=MAX_ROOM_SIDE)?;
        check::size("max_room_size", self.max_room_size, 2..=MAX_ROOM_SIDE)?;
        check::ordered_sizes(
            "min_room_size",
            self.min_room_size,
            "max_room_size",
            self.max_room_size,
        )?;
        if self.room_count.min > 0 {
            self.frame.check_fit("min_room_size", self.min_room_size, 0)?;
        }
        check::weight("beside_corridor_weight", self.beside_corridor_weight)?;
        check::weight("over_corridor_weight", self.over_corridor_weight)?;
        if self.beside_corridor_weight + self.over_corridor_weight == 0.0 {
            refuse!(
                "beside_corridor_weight and over_corridor_weight are both 0, so no place for a \
                 room is better than another. Raise one of them."
            );
        }
        check::share("extra_entrance_chance", self.extra_entrance_chance)
    }
}
