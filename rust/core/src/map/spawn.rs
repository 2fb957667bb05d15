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
    /// On the landing at the foot of a stair.
    StairUp = 13,
    /// On the landing at the head of a stair.
    StairDown = 14,
}

/// Whether `id` belongs to a default entry. A user's id may not begin with `@`.
pub fn is_default_id(id: &str) -> bool {
    id.starts_with('@')
}

impl SpawnKind {
    /// The kinds that a flat map can have, in the order of their numbers.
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
    /// The kinds that follow [`Self::ALL`]. Only a level with storeys has them.
    pub const STAIRS: [Self; 2] = [Self::StairUp, Self::StairDown];

    /// [`Self::ALL`], and then [`Self::STAIRS`].
    pub fn with_stairs() -> Vec<Self> {
        [&Self::ALL[..], &Self::STAIRS].concat()
    }

    pub fn is_stair(self) -> bool {
        Self::STAIRS.contains(&self)
    }

    /// The id of the default entry, which is used when the population has no entry of this kind.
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
            Self::StairUp => "@stair_up",
            Self::StairDown => "@stair_down",
        }
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::EasyEnemy | Self::HardEnemy | Self::SpecialEnemy | Self::DoorEnemy)
    }

    /// Whether a player collects spawns of this kind.
    pub fn is_pickup(self) -> bool {
        matches!(self, Self::Treasure | Self::Item | Self::Key)
    }

    /// Whether things of this kind may stand in a doorway.
    pub fn stands_in_doorway(self) -> bool {
        matches!(self, Self::DoorEnemy | Self::Gate | Self::Lock | Self::Door)
    }
}

/// One thing on the map, such as an enemy, a treasure or the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub kind: SpawnKind,
    /// The id of the spawn's entry. An entry with an empty id uses its index, in decimal.
    pub entry_id: Arc<str>,
    /// The cells that the spawn covers.
    pub rect: Rect,
    pub facing: Direction,
    /// The area of its top left cell.
    pub area: AreaId,
    /// The number that a lock shares with its key. Locks count from 0, in an order in which they
    /// can be opened. Several locks share a number where one key opens them all.
    pub lock_id: Option<u32>,
    /// Whether nobody can walk through the spawn. Only a prop can be an obstacle.
    pub is_obstacle: bool,
}

impl Spawn {
    /// Its top left cell.
    pub fn cell(&self) -> Cell {
        self.rect.top_left()
    }
}

/// A cell that a designer marked for spawns of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub kind: SpawnKind,
    pub cell: Cell,
}
