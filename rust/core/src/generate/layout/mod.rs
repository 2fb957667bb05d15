//! The layouts. A layout only carves and marks; joining, surveying and populating are shared.

pub mod bsp;
pub mod cave;
pub mod connector;
pub mod drawn;
pub mod example;
mod free_form;
pub mod graph;
mod interface;
mod lattice;
pub mod maze;
pub mod room_grid;
mod room_rules;
pub mod script;
pub mod walker;

pub use self::interface::{Layout, Stacking, StoreyCarver};
pub use self::room_rules::{RoomRules, Terrain};
