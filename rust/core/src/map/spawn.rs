//! The things placed on a map.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::area::AreaId;
use crate::{Cell, Direction, Rect};

/// The numbers are the `SPAWN_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

/// Whether `id` belongs to an entry that the generator supplied. A user's id cannot begin so.
pub fn is_default_id(id: &str) -> bool {
    id.starts_with('@')
}

impl SpawnKind {
    /// In the order of their numbers.
    pub const ALL: [Self; 13] = [
        Self::Start,
        Self::Exit,
        Self::EasyEnemy,
        Self::HardEnemy,
        Self::SpecialEnemy,
        Self::DoorEnemy,
        Self::Treasure,
        Self::Item,
        Self::Gate,
        Self::Lock,
        Self::Key,
        Self::Door,
        Self::Prop,
    ];

    /// The id of the entry that stands in when the population has none of this kind.
    pub fn default_id(self) -> &'static str {
        match self {
            Self::Start => "@start",
            Self::Exit => "@exit",
            Self::EasyEnemy => "@easy_enemy",
            Self::HardEnemy => "@hard_enemy",
            Self::SpecialEnemy => "@special_enemy",
            Self::DoorEnemy => "@door_enemy",
            Self::Treasure => "@treasure",
            Self::Item => "@item",
            Self::Gate => "@gate",
            Self::Lock => "@lock",
            Self::Key => "@key",
            Self::Door => "@door",
            Self::Prop => "@prop",
        }
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::EasyEnemy | Self::HardEnemy | Self::SpecialEnemy | Self::DoorEnemy)
    }

    /// Whether a player goes out of their way to collect it.
    pub fn is_pickup(self) -> bool {
        matches!(self, Self::Treasure | Self::Item | Self::Key)
    }

    /// Whether things of this kind may stand in a doorway.
    pub fn stands_in_doorway(self) -> bool {
        matches!(self, Self::DoorEnemy | Self::Gate | Self::Lock | Self::Door)
    }
}

/// One thing on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub kind: SpawnKind,
    /// The id of its entry, which for an entry without one is its index in decimal.
    pub entry_id: Arc<str>,
    /// The cells that it covers.
    pub rect: Rect,
    pub facing: Direction,
    /// The area of its top left cell.
    pub area: AreaId,
    /// What a lock shares with its key. Locks count from 0 in an order in which they can be opened.
    pub lock_id: Option<u32>,
}

impl Spawn {
    /// Its top left cell.
    pub fn cell(&self) -> Cell {
        self.rect.top_left()
    }
}

/// A place where a thing of one kind may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub kind: SpawnKind,
    pub cell: Cell,
}
