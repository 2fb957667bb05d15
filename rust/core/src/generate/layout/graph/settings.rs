//! The settings of the graph layout, and their checks.

use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::generate::frame::MAX_WALL_THICKNESS;
use crate::generate::layout::connector::Piece;
use crate::{Result, Size, Span};

/// The longest side that `min_room_size` and `max_room_size` may have.
pub const MAX_ROOM_SIDE: i32 = 128;
/// The largest number in `corridor_length`.
pub const MAX_CORRIDOR_LENGTH: i32 = 64;
/// The largest `corridor_width`.
pub const MAX_CORRIDOR_WIDTH: i32 = 8;

const DEFAULT_TEXT: &str = "\
start - hall - hub - guards = throne - exit
hall - gallery - library - guards
hub - cellar - vault
gallery - chapel
";

/// The settings of `DungeonGraphLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::graph::GraphLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(GraphLayout::new("start - hall - exit\nhall - shop"), 7))?;
/// assert_eq!(map.stat(Stat::Rooms), 4);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GraphLayout {
    pub text: String,
    pub min_room_size: Size,
    /// A room may be larger if its doors or its role need that.
    pub max_room_size: Size,
    /// The cells between two rooms, doors included. A corridor is longer where no other fits.
    pub corridor_length: Span,
    pub corridor_width: i32,
    pub doors: bool,
    /// The chance that a generated room has cut corners or pillars, where they fit.
    pub shaped_room_chance: f64,
    /// For the rooms whose role has no pieces.
    pub pieces: Vec<Piece>,
    pub border: i32,
    pub min_wall_thickness: i32,
    /// The map is as large as its rooms need. A map that is larger than this has a warning.
    pub max_size: Size,
}

impl Default for GraphLayout {
    fn default() -> Self {
        Self::new(DEFAULT_TEXT)
    }
}

impl GraphLayout {
    /// The default settings, with another text.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            min_room_size: Size::new(5, 5),
            max_room_size: Size::new(13, 11),
            corridor_length: Span::new(3, 5),
            corridor_width: 1,
            doors: true,
            shaped_room_chance: 0.6,
            pieces: Vec::new(),
            border: 1,
            min_wall_thickness: 1,
            max_size: Size::square(MAX_SIDE),
        }
    }

    pub(super) fn check_numbers(&self) -> Result<()> {
        let (min, max) = (self.min_room_size, self.max_room_size);
        check::size("min_room_size", min, 3..=MAX_ROOM_SIDE)?;
        check::size("max_room_size", max, 3..=MAX_ROOM_SIDE)?;
        check::ordered_sizes("min_room_size", min, "max_room_size", max)?;
        check::span("corridor_length", self.corridor_length, 2..=MAX_CORRIDOR_LENGTH)?;
        check::within("corridor_width", self.corridor_width, 1..=MAX_CORRIDOR_WIDTH)?;
        check::share("shaped_room_chance", self.shaped_room_chance)?;
        check::within("border", self.border, 1..=MAX_SIDE / 4)?;
        check::within("min_wall_thickness", self.min_wall_thickness, 1..=MAX_WALL_THICKNESS)?;
        check::size("max_size", self.max_size, 3..=MAX_SIDE)
    }

    /// The closed cells along the map's edge.
    pub(super) fn margin(&self) -> i32 {
        self.border.max(self.min_wall_thickness)
    }
}
