//! Prepares the art that users have: tile sheets become terrains, and models become kit pieces.

mod compose;
mod doorway;
mod model_names;
mod sheet;
mod template;

pub use self::compose::{MAX_COMPOSED_TILE_SIDE, compose};
pub use self::doorway::{Doorway, examine_doorway};
pub use self::model_names::{guess_slot, is_doorway_name};
pub use self::sheet::Sheet;
pub use self::template::{Mask, Template};
