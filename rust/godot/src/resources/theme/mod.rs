//! The resources that say how cells look.

mod brush_2d;
mod brush_3d;
mod decoration;
mod fitted_library;
mod kit_fitting;
mod kit_reader;
mod role_theme;
mod slot_name;
mod stair_fitting;
mod surface_brushes;
mod theme_2d;
mod theme_3d;
mod tile;
pub mod tile_set;
mod wall_faces;

pub use self::fitted_library::FIT_HASH;
pub use self::kit_reader::KitReader;
pub use self::role_theme::RoleTheme;
pub use self::slot_name::slot_name;
pub use self::stair_fitting::{StairFitter, StoreyNeeds};
pub use self::theme_2d::DungeonTheme2D;
pub use self::theme_3d::DungeonTheme3D;
