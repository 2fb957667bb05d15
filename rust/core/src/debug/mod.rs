//! Pictures that explain a map, and a replay of how the map was made.

pub mod labels;
pub mod overlay;
pub mod playback;
