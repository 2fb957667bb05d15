//! What a generator node does, from a request to a ready level.
//!
//! [`machine`] holds the state and decides, without the engine. [`driver`] runs the effects that the
//! machine returns. [`calls`] and [`frames`] send it events: from scripts, and as time passes.

pub mod baked;
pub mod calls;
mod completion;
pub mod copies;
pub mod debug_view;
pub mod driver;
pub mod dungeon;
pub mod edits;
pub mod frames;
pub mod machine;
pub mod obstacles;
pub mod pacing;
pub mod request;
pub mod scripts;
pub mod search;
pub mod settings;
pub mod state;
pub mod storeys;
mod threads;
