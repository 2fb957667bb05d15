//! Authored pieces: reading their shapes and looks from scenes, and placing those scenes.

mod changing;
mod instances;
mod merging;
pub mod placed_marker;
mod placing;
mod readings;
mod scene_reader;
mod scenes;
mod settings;
mod sources;

pub use self::instances::PieceInstances;
pub use self::scene_reader::Contents;
pub use self::scenes::{Extent, FloorHeights, PieceScenes};
pub use self::settings::settings;
