//! From a generator's properties to a request for the core.

use dungeon_core::{Request, Result, seed};
use godot::prelude::*;

use crate::layouts::LayoutSlot;

/// A copy of the properties that decide a map.
pub struct Settings {
    pub layout: LayoutSlot,
    pub seed: i64,
    pub seed_text: GString,
    pub use_random_seed: bool,
    pub depth: i64,
    pub generate_on_ready: bool,
}

impl Settings {
    /// The seed for the next map.
    pub fn next_seed(&self) -> i64 {
        if self.use_random_seed {
            return random_seed();
        }
        seed::from_text(&self.seed_text.to_string()).unwrap_or(self.seed)
    }

    pub fn request(&self, seed: i64) -> Result<Request> {
        Ok(Request { layout: self.layout.settings()?, population: None, seed, depth: self.depth })
    }
}

/// A seed from the operating system, so that Godot's own generator is left alone.
pub fn random_seed() -> i64 {
    use std::hash::BuildHasher;
    seed::json_safe(std::hash::RandomState::new().hash_one(()))
}
