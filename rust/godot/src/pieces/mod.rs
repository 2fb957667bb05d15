//! Authored pieces: their shapes, read from text or scenes, and their scenes as their looks.

mod draft;
mod flat;
mod marker;
mod marker_2d;
mod marker_3d;
mod piece;
mod space;
mod spatial;

pub use self::piece::{DungeonPiece, read_each};
