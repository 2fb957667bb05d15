//! Authored pieces: their shapes, read from text or scenes, and their scenes as their looks.

mod draft;
mod fitting;
mod flat;
mod marker;
mod marker_2d;
mod marker_3d;
mod piece;
mod space;
mod spatial;
mod troupe;
mod wardrobe;

pub use self::piece::{DungeonPiece, read_each};
pub use self::space::{Ink, Space};
pub use self::troupe::Troupe;
pub use self::wardrobe::{Extent, Wardrobe};
