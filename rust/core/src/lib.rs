//! Every algorithm of the dungeon generator, free of any engine.
//!
//! ```text
//! settings ─► layout ─► finish ─► survey ─► populate ─► Map ─► tiling
//! ```
//!
//! [`generate`] runs the stages up to the [`Map`].

#![forbid(unsafe_code)]

pub mod carving;
pub mod check;
pub mod drawing;
pub mod error;
mod finish;
pub mod fog;
pub mod geometry;
pub mod grid;
pub mod job;
pub mod layout;
pub mod map;
pub mod navigation;
mod pipeline;
pub mod playback;
pub mod populate;
pub mod random;
pub mod run;
pub mod save;
pub mod search;
pub mod seed;
pub mod sketch;
mod survey;
pub mod tiling;

pub use error::{Error, Result};
pub use geometry::{Cell, Direction, Rect, Size, Span};
pub use map::{CellKind, Map};
pub use pipeline::{Request, generate, generate_observed};
