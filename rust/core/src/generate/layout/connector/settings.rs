//! The settings of the connector layout, and their checks.

use crate::base::check;
use crate::generate::frame::Frame;
use crate::generate::piece::Piece;
use crate::map::Profile;
use crate::{Result, Span, refuse};

/// The largest `room_count`, `min_count` and `max_count`.
pub const MAX_COUNT: i32 = 1_000_000;

/// The settings of `DungeonConnectorLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::connector::ConnectorLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Request, Span, generate};
///
/// let layout = ConnectorLayout { room_count: Span::new(5, 5), ..ConnectorLayout::default() };
/// let map = generate(&Request::new(layout, 7))?;
/// assert_eq!(map.stat(Stat::Rooms), 5);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ConnectorLayout {
    pub frame: Frame,
    /// With (0, 0), the count follows from the profile, or from the size of the kit's rooms.
    pub room_count: Span,
    pub corridor_chance: f64,
    pub corridor_length: Span,
    pub loop_chance: f64,
    pub alcove_chance: f64,
    pub pieces: Vec<Piece>,
    /// The chance that a piece is procedural although `pieces` has some of its kind.
    pub procedural_share: f64,
    /// Whether the spots of `pieces` are used before any other cell.
    pub prefer_marked_spots: bool,
    /// In the order of [`Profile::ALL`].
    pub profile_weights: [f64; 5],
    /// The weights of connectors 1, 2 and 3 cells wide.
    pub width_weights: [f64; 3],
}

impl Default for ConnectorLayout {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            room_count: Span::new(0, 0),
            corridor_chance: 0.85,
            corridor_length: Span::new(1, 6),
            loop_chance: 0.6,
            alcove_chance: 0.35,
            pieces: Vec::new(),
            procedural_share: 0.0,
            prefer_marked_spots: false,
            profile_weights: [3.0, 4.0, 2.0, 0.5, 2.0],
            width_weights: [5.0, 3.0, 2.0],
        }
    }
}

impl ConnectorLayout {
    pub(super) fn check(&self) -> Result<()> {
        self.frame.check()?;
        if let Some(count) = self.fixed_room_count() {
            check::span("room_count", count, 1..=MAX_COUNT)?;
        }
        check::share("corridor_chance", self.corridor_chance)?;
        check::span("corridor_length", self.corridor_length, 1..=64)?;
        check::share("loop_chance", self.loop_chance)?;
        check::share("alcove_chance", self.alcove_chance)?;
        check::share("procedural_share", self.procedural_share)?;
        check_weights(Profile::ALL.map(Profile::name), self.profile_weights)?;
        check_weights(["width_1", "width_2", "width_3"], self.width_weights)
    }

    pub(super) fn fixed_room_count(&self) -> Option<Span> {
        Some(self.room_count).filter(|&count| count != Span::default())
    }

    /// The closed cells between the floors of two pieces.
    pub(super) fn gap(&self) -> i32 {
        self.frame.min_wall_thickness.max(2)
    }

    /// Whether a room may join another with no corridor between them.
    pub(super) fn rooms_may_meet(&self) -> bool {
        self.corridor_chance < 1.0
    }
}

fn check_weights<const N: usize>(names: [&str; N], weights: [f64; N]) -> Result<()> {
    let names = names.map(|name| format!("{name}_weight"));
    for (name, weight) in names.iter().zip(weights) {
        check::weight(name, weight)?;
    }
    if weights.iter().all(|&weight| weight == 0.0) {
        refuse!("{} are all 0. Raise one of them.", names.join(", "));
    }
    Ok(())
}
