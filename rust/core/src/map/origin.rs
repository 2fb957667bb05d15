//! The link from an area to the slot or piece that made the area.

use super::slot::SlotId;

/// The part of the `Plan` that an area belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    None,
    Slot(SlotId),
    /// An index into `Plan::pieces`.
    Piece(u32),
}
