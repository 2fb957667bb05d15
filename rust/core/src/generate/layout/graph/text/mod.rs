//! A room graph as text: reading it, and changing it without touching the rest.

pub mod edit;
mod room_graph;
mod syntax;

pub use self::room_graph::{Key, Link, MAX_ROOMS, Room, RoomGraph};
pub use self::syntax::{LinkKind, Position};
