//! Runs the modifiers of a level and of its roles, and fills in the cells of pieces.
//!
//! A level's modifiers run as the last part of its layout, so roles see the final terrain and may have
//! it drawn again. A role's modifiers run once every role has its rooms.

mod blend;
mod curve;
mod erosion;
mod free_vaults;
mod level;
mod piece_cells;
mod river;
mod roles;
mod room_shapes;
mod script;
mod settings;
mod step;
mod surface;
mod vault;
mod vaults;
mod window;

pub use self::level::ModifiedLayout;
pub use self::settings::Settings;
