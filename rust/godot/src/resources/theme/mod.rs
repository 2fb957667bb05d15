//! The resources that say how cells look.

mod brush_2d;
mod brush_3d;
mod decoration;
mod role_theme;
mod slot_name;
mod surface_brushes;
mod theme_2d;
mod theme_3d;
mod tile;
pub mod tile_set;

pub use self::role_theme::RoleTheme;
pub use self::slot_name::slot_name;
pub use self::theme_2d::DungeonTheme2D;
pub use self::theme_3d::DungeonTheme3D;
