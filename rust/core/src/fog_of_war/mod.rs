//! What a player sees and remembers of a level, of its storeys, or of an endless world.

mod memory;
pub mod picture;
mod sight;
mod storeys;
mod world;

pub use self::memory::{FogMemory, Terrain};
pub use self::picture::FogPicture;
pub use self::sight::FogOfWar;
pub use self::world::WorldFog;
