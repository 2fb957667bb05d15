//! Makes the chunks of an endless world.
//!
//! A chunk goes through the usual stages, as a map with a sealed margin around it. Its border is
//! carved first and never changes afterwards. At the end, the margin, the start and the exit are cut off.

mod chunk_layout;
mod finish;
mod fitting;
mod maker;
mod settings;

pub use self::maker::World;
pub use self::settings::{CHUNK_SIDES, WorldFloor, WorldSettings};
