//! An endless world during play: the chunks that are loaded, and what the player has changed.
//!
//! The chunks themselves come from [`crate::generate::world`].

mod cells;
mod changes;
mod range;
mod rooms;

pub use self::cells::WorldCells;
pub(crate) use self::changes::ChunkChanges;
pub use self::changes::{WorldChanges, WorldIdentity};
pub use self::range::LoadRange;
