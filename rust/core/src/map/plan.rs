//! What a layout tells about how it built a map.

use super::piece::{PlacedPiece, Profile};
use super::slot::Slot;
use super::spawn::Spot;
use crate::Rect;

/// The parts that a layout built the map from. Each layout fills only its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// From the root down.
    pub partitions: Vec<Partition>,
    /// The slots of a room grid that hold rooms, in reading order.
    pub slots: Vec<Slot>,
    /// In the order that they were placed, the first room first.
    pub pieces: Vec<PlacedPiece>,
    /// What the procedural rooms were drawn by, if there could be any.
    pub profile: Option<Profile>,
    /// The spots that a designer marked, used or not, by kind.
    pub spots: Vec<Spot>,
}

/// A rectangle of a binary space partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    pub rect: Rect,
    /// The number of splits above it.
    pub depth: i32,
    pub is_leaf: bool,
}
