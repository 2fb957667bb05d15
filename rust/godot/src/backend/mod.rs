//! What differs between 2D and 3D. Each job has a trait, which [`Tiles`] and [`Meshes`] implement,
//! and [`Backend`] joins them all.

mod cell_size;
mod dimension;
mod edge_grid;
mod fog;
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
mod storey_ground;
mod storeys;
mod surface_art;
mod surface_art_2d;
mod surface_art_3d;
mod wall_overhang;
mod wall_shapes;
mod world;

pub use self::cell_size::REPLACED_CELL_SIZE;
pub use self::dimension::Backend;
pub use self::fog::FogBackend;
pub use self::marker_data::MarkerData;
pub use self::navigation::{NavigationBackend, leave_map_if_disabled, project_setting};
pub use self::overlay::{OverlayBackend, overlay_nodes};
pub use self::paint::{FittedArt, PaintBackend, Painted, Place};
pub use self::paint_2d::Tiles;
pub use self::paint_3d::Meshes;
pub use self::physics::PhysicsBackend;
pub use self::piece::{Content, Heights, PieceBackend, UsedCell, cell_at, library_of};
pub use self::piece_2d::flatten;
pub use self::spawn::{SpawnBackend, SpawnPlace};
pub use self::storey_ground::{is_storey_path, storey_ground, storey_name};

pub use self::storeys::{FOOTING, StoreyBackend};
pub use self::surface_art::SurfaceArtBackend;
pub use self::world::{WorldBackend, jump_to, transform_of};
