//! The layouts. A layout only carves and marks; joining, surveying and populating are shared.

pub mod bsp;
pub mod cave;
pub mod connector;
pub mod drawn;
pub mod graph;
mod interface;
mod lattice;
pub mod maze;
pub mod room_grid;
mod room_rules;

pub use self::interface::Layout;
pub use self::room_rules::{RoomRules, Terrain};
