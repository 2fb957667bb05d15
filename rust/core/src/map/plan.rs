//! What a layout tells about how it built a map.

use super::{Slot, SlotId};
use crate::Rect;

/// The parts that a layout built the map from. Each layout fills only its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// From the root down.
    pub partitions: Vec<Partition>,
    /// The slots of a room grid that hold rooms, in reading order.
    pub slots: Vec<Slot>,
}

/// The part of the [`Plan`] that an area belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    None,
    Slot(SlotId),
}

/// A rectangle of a binary space partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    pub rect: Rect,
    /// The number of splits above it.
    pub depth: i32,
    pub is_leaf: bool,
}
