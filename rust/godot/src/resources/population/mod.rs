//! The resources that say what to put in a level.

mod dungeon_population;
mod entry;

pub use self::dungeon_population::DungeonPopulation;
pub use self::entry::{DungeonSpawnEntry, read_entries};
