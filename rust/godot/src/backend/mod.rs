//! What differs between 2D and 3D. Each job has a trait, which [`Tiles`] and [`Meshes`] implement,
//! and [`Backend`] joins them all.

mod dimension;
mod floor_height;
mod grid_lock;
mod isometric_art;
mod labels;
mod marker_data;
mod navigation;
mod navigation_2d;
mod navigation_3d;
mod overlay;
mod paint;
mod paint_2d;
mod paint_3d;
mod physics;
mod piece;
mod piece_2d;
mod piece_3d;
mod placeholder;
mod placeholder_2d;
mod placeholder_3d;
mod prefab_floor;
mod spawn;
mod surface_art;
mod surface_art_2d;
mod surface_art_3d;

pub use self::dimension::Backend;
pub use self::marker_data::MarkerData;
pub use self::navigation::{NavigationBackend, project_setting};
pub use self::overlay::{OverlayBackend, overlay_nodes};
pub use self::paint::{PaintBackend, Painted, Place};
pub use self::paint_2d::Tiles;
pub use self::paint_3d::Meshes;
pub use self::physics::PhysicsBackend;
pub use self::piece::{Content, Heights, PieceBackend, UsedCell, cell_at, library_of};
pub use self::piece_2d::flatten;
pub use self::spawn::{SpawnBackend, SpawnPlace};
pub use self::surface_art::SurfaceArtBackend;
