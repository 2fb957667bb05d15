//! A layout's record of how the map was built.

use super::chunk::ChunkPlan;
use super::piece::{PlacedPiece, Profile};
use super::slot::Slot;
use super::spawn::Spot;
use super::stack::Stack;
use crate::{Cell, Rect};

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
    /// Set if the map is a chunk of a world.
    pub chunk: Option<ChunkPlan>,
    /// `None` for a flat map.
    pub stack: Option<Stack>,
}

impl Plan {
    /// Moves every part by `offset`, except the stack's.
    pub(crate) fn move_by(&mut self, offset: Cell) {
        self.partitions.iter_mut().for_each(|part| part.rect = part.rect.moved(offset));
        self.slots.iter_mut().for_each(|slot| slot.rect = slot.rect.moved(offset));
        self.pieces.iter_mut().for_each(|piece| piece.move_by(offset));
        self.spots.iter_mut().for_each(|spot| spot.cell = spot.cell + offset);
        if let Some(chunk) = &mut self.chunk {
            chunk.cells = chunk.cells.moved(offset);
            let cells = chunk.openings.iter_mut().chain(&mut chunk.shared_rooms);
            cells.chain(&mut chunk.anchor).for_each(|cell| *cell = *cell + offset);
        }
    }
}

/// A rectangle of a binary space partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    pub rect: Rect,
    /// The number of splits above this rectangle.
    pub depth: i32,
    pub is_leaf: bool,
}
