//! Every algorithm of the dungeon generator, free of any engine.
//!
//! ```text
//! settings ─► layout ─► finish ─► survey ─► populate ─► Map ─► tiling
//! ```
//!
//! [`generate()`] runs the stages up to the [`Map`].
//!
//! Each module imports only the modules before it in this list: [`base`], [`map`],
//! [`mod@generate`], [`query`], [`tiling`], [`world`], [`fog_of_war`], [`importer`], [`save`], [`search`], [`debug`].

#![forbid(unsafe_code)]

pub mod base;
pub mod debug;
pub mod fog_of_war;
pub mod generate;
pub mod importer;
pub mod map;
mod old_paths;
pub mod query;
pub mod save;
pub mod search;
pub mod tiling;
pub mod world;

pub use base::error::{Error, Result};
pub use base::geometry::{Cell, Direction, Rect, Size, Span};
pub use generate::{Request, generate, generate_observed, generate_with_pauses};
pub use map::{CellKind, Map};
#[doc(hidden)]
pub use old_paths::*;
