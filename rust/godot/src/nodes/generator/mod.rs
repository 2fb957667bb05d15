//! The three generator nodes.
//!
//! gdext has no inheritance between Rust classes, and wants properties, their accessors and signals
//! in a class's own declaration. So the macros in [`properties`] and [`level_properties`] declare
//! those. The shared methods are plain Rust, in `methods.rs` and `level_methods.rs`, and each class
//! compiles these two files as modules of its own.

#![allow(clippy::duplicate_mod, reason = "each class needs its own copy of the shared methods")]

pub(super) mod auto_camera;
mod level_properties;
mod lifecycle;
mod node;
mod node_2d;
mod node_3d;
mod properties;

pub use self::node_2d::DungeonGenerator2D;
pub use self::node_3d::DungeonGenerator3D;
