//! Shows a map in the scene: its layers of cells, its navigation region, its pieces and its spawns.
//!
//! Whatever can fail happens before the first node is touched: [`Output::read`] only reads,
//! [`BuildRequest::run`] works on plain data, and a [`Level`] cannot fail. Nothing here knows the
//! generator, so anything that shows a map can use it.

mod bodies;
mod build;
mod chunk;
mod chunk_region;
mod debug_view;
mod decoration_instances;
mod decoration_scenes;
mod edits;
mod fill;
mod gradual_painting;
mod layer_cells;
mod navigation;
mod navigation_parts;
mod navigation_probe;
mod old_nodes;
mod output;
mod painter;
mod settling;
mod shown;
mod spawn_instances;
mod spawn_scenes;
mod storeys;
mod surface_art;
mod surface_libraries;
mod targets;
mod theme;
mod visibility;
mod worker;

pub use self::build::{BuildRequest, BuildResult, MapSource};
pub use self::chunk::{ChunkBuild, ChunkLook, Eraser, copy_model};
pub use self::chunk_region::ChunkRegion;
pub use self::debug_view::DebugView;
pub use self::decoration_instances::is_decoration_path;
pub use self::fill::fill;
pub use self::navigation::Clearance;
pub use self::old_nodes::OldNodes;
pub use self::output::{Output, OutputSettings};
pub use self::shown::{Added, Level, Readiness};
pub use self::targets::{
    DECORATION, GROUND, REPLACED_LIBRARY, Targets, WALLS, copy_properties, users_library,
};
pub use self::theme::libraries;
pub use self::visibility::StoreyView;
pub use self::worker::{Task, Worker, stop_all as stop_workers};
