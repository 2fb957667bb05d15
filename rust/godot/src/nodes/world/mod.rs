//! The two world nodes, which share their properties and methods as the generators do.

#![allow(clippy::duplicate_mod, reason = "each class needs its own copy of the shared methods")]

mod node_2d;
mod node_3d;
mod properties;

pub use self::node_2d::DungeonWorld2D;
pub use self::node_3d::DungeonWorld3D;
