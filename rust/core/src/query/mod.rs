//! Questions that a game asks of a finished map: paths, fog and navigation.

pub mod fog;
pub mod navigation;
mod path;
