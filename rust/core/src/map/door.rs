//! The doors of a map.

use super::area::AreaId;
use crate::{Direction, Rect};

/// The most cells that one door has.
pub const MAX_DOOR_WIDTH: i32 = 16;

/// A row of door cells across a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub rect: Rect,
    /// The direction through the door that leads away from the start, or into a secret passage.
    pub facing: Direction,
    /// The area on the start's side of the door, then the area on the far side.
    pub areas: [AreaId; 2],
    /// A secret door's cells are walls until they are dug. It faces into its passage.
    pub is_secret: bool,
}
