//! Pieces grown from connectors: place a room, join another piece to one of its connectors, and
//! go on from there.
//!
//! Every piece keeps its own wall, so two floors are always a gap of two cells apart, or of
//! `min_wall_thickness` if that is more. A joint is a throat through that gap:
//!
//! ```text
//! #####
//! #...######
//! #...+,,,,,     the door is the room's connector,
//! #...######     and the cell after it the corridor's
//! #####
//! ```
//!
//! That one distance keeps pieces from touching and walls from being thin, joints included.

mod attempts;
mod board;
mod breach;
mod brief;
mod buckets;
mod corridors;
mod dead_ends;
mod dig;
mod forms;
mod growth;
mod kit;
mod loops;
mod part;
mod piece;
mod pillars;
mod rooms;
mod shape;

pub use self::piece::{Marker, MarkerKind, Outline, Piece};
pub use self::shape::Shape;

use self::brief::Brief;
use self::kit::Kit;
use super::{Frame, Layout};
use crate::carving::Carving;
use crate::job::Job;
use crate::map::Profile;
use crate::random::Stage;
use crate::{Result, Span, check, refuse};

/// The largest `room_count`, `min_count` and `max_count`.
pub const MAX_COUNT: i32 = 1_000_000;

/// The longest side of an authored piece, walls included.
pub const MAX_PIECE_SIDE: i32 = 256;

/// The settings of `DungeonConnectorLayout`, whose help describes each.
#[derive(Clone, Debug, PartialEq)]
pub struct ConnectorLayout {
    pub frame: Frame,
    /// (0, 0) leaves it to the profile, or to the size of the kit's rooms.
    pub room_count: Span,
    pub corridor_chance: f64,
    pub corridor_length: Span,
    pub loop_chance: f64,
    pub alcove_chance: f64,
    pub pieces: Vec<Piece>,
    /// The chance that a piece is procedural although `pieces` has some of its kind.
    pub procedural_share: f64,
    /// In the order of [`Profile::ALL`].
    pub profile_weights: [f64; 5],
    /// Of connectors 1, 2 and 3 cells wide.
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
            profile_weights: [3.0, 4.0, 2.0, 0.5, 2.0],
            width_weights: [5.0, 3.0, 2.0],
        }
    }
}

/// The branches of the layout's stream. Loops, dead ends and pillars have their own, so that
/// they never move a room.
const BRIEF: u32 = 0;
const LOOPS: u32 = 1;
const DEAD_ENDS: u32 = 2;
const PILLARS: u32 = 3;
const FIRST_ATTEMPT: u32 = 4;

impl Layout for ConnectorLayout {
    fn name(&self) -> &'static str {
        "DungeonConnectorLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let kit = Kit::new(self)?;
        let brief = Brief::draw(self, &kit, &mut job.branch(Stage::Layout, BRIEF));

        let mut board = attempts::best(self, &kit, &brief, job)?;
        loops::link_leftovers(self, &mut board, job)?;
        dead_ends::close_leftovers(self, &kit, &mut board, job)?;

        let mut carving = dig::dig(self.frame, &kit, board, job)?;
        carving.plan.profile = brief.profile;
        Ok(carving)
    }
}

impl ConnectorLayout {
    fn check(&self) -> Result<()> {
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

    fn fixed_room_count(&self) -> Option<Span> {
        Some(self.room_count).filter(|&count| count != Span::default())
    }

    /// The closed cells between the floors of two pieces.
    fn gap(&self) -> i32 {
        self.frame.min_wall_thickness.max(2)
    }

    /// Whether a room may join another with no corridor between them.
    fn rooms_may_meet(&self) -> bool {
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
