//! Questions that a game asks of a finished map: paths, sight, fog and navigation.

pub mod distance_field;
pub mod fog;
pub mod navigation;
pub(crate) mod path;
pub(crate) mod revealed_text;
pub(crate) mod revealing;
pub mod sight;
