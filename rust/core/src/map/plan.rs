//! A layout's record of how the map was built.

use super::piece::{PlacedPiece, Profile};
use super::slot::Slot;
use super::spawn::Spot;
use crate::Rect;

/// The parts that a layout built the map from. Each layout fills only the fields that apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// From the root down.
    pub partitions: Vec<Partition>,
    /// The slots of a room grid that hold rooms, in reading order.
    pub slots: Vec<Slot>,
    /// In the order that they were placed, the first room first.
    pub pieces: Vec<PlacedPiece>,
    /// The profile of the procedural rooms. `None` if the layout allowed no procedural rooms.
    pub profile: Option<Profile>,
    /// The spots that a designer marked, used or not, by kind.
    pub spots: Vec<Spot>,
}

/// A rectangle of a binary space partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    pub rect: Rect,
    /// The number of splits above this rectangle.
    pub depth: i32,
    pub is_leaf: bool,
}
