//! The doors of a map.

use super::area::AreaId;
use crate::{Direction, Rect};

/// The most cells that one door has.
pub const MAX_DOOR_WIDTH: i32 = 16;

/// A row of door cells across a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub rect: Rect,
    /// The way through it that leads away from the start.
    pub facing: Direction,
    /// The areas behind and in front of it, going that way.
    pub areas: [AreaId; 2],
}
