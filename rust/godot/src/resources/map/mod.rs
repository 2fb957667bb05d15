//! `DungeonMap` and its parts: views of the core's map.

mod area;
mod chunk;
mod distance_field;
mod door;
mod dungeon_map;
mod paths;
mod piece;
mod saving;
mod sight;
mod spawn;
mod stair;
mod stats;
mod storeys;
mod surfaces;

pub use self::area::DungeonMapArea;
pub use self::dungeon_map::DungeonMap;
pub use self::spawn::{DungeonMapSpawn, SPAWN_META};
