//! Maps that are changed during play.
//!
//! An [`EditedMap`] lays its edited cells over a finished map, which all its versions share. So an
//! edit takes the same time on a map of any size.

mod cells;
mod change;
mod storeys;
mod surroundings;
mod whole;
mod window;

pub(crate) use self::cells::CellState;
pub use self::cells::EditedMap;
pub use self::change::{EditResult, MapEdit};
