//! `DungeonMap` and its parts: views of the core's map.

mod area;
mod door;
mod dungeon_map;
mod paths;
mod piece;
mod saving;
mod spawn;
mod stats;
mod surfaces;

pub use self::area::DungeonMapArea;
pub use self::dungeon_map::DungeonMap;
pub use self::spawn::{DungeonMapSpawn, SPAWN_META};
