//! The stages that turn settings and a seed into a map.

pub mod carving;
mod finish;
pub mod frame;
pub mod job;
pub mod layout;
mod pipeline;
pub mod populate;
pub mod run;
pub(crate) mod survey;

pub use self::pipeline::{Request, generate, generate_observed};
