//! The things placed on a map.

use super::AreaId;
use crate::{Cell, Direction, Rect};

/// The numbers are the `SPAWN_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpawnKind {
    Start = 0,
    Exit = 1,
    EasyEnemy = 2,
    HardEnemy = 3,
    SpecialEnemy = 4,
    DoorEnemy = 5,
    Treasure = 6,
    Item = 7,
    Gate = 8,
    Lock = 9,
    Key = 10,
    Door = 11,
    Prop = 12,
}

impl SpawnKind {
    /// Whether things of this kind may stand in a doorway.
    pub fn stands_in_doorway(self) -> bool {
        matches!(self, Self::DoorEnemy | Self::Gate | Self::Lock | Self::Door)
    }
}

/// One thing on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub kind: SpawnKind,
    /// The cells that it covers.
    pub rect: Rect,
    pub facing: Direction,
    /// The area of its top left cell.
    pub area: AreaId,
}

impl Spawn {
    /// Its top left cell.
    pub fn cell(&self) -> Cell {
        self.rect.top_left()
    }
}
