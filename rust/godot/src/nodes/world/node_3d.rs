#[path = "methods.rs"]
mod methods;

use godot::classes::{GridMap, NavigationRegion3D};
use godot::prelude::*;

use super::properties::world_class;
use crate::backend::Meshes;
use crate::nodes::generator::auto_camera;
use crate::resources::theme::DungeonTheme3D;
use crate::util::convert::{self, ToEngine};
use crate::util::property::NodeRef;
use crate::util::tree;
use crate::world::state::stream;
use crate::world::{Parents, queries};

world_class! {
    /// Makes a dungeon without end, and builds the chunks around the player in GridMaps.
    ///
    /// Set [member follow] to your player. Chunks are made in the background as the player walks, and
    /// removed behind them. All floor is connected. The world remembers dug cells and freed spawns.
    ///
    /// ```gdscript
    /// world.follow = player
    /// player.global_position = world.cell_to_global(world.start)
    /// ```
    ///
    /// See "Endless worlds" in the manual.
    DungeonWorld3D: Node3D, INode3D, Node3DNotification, Meshes, Vector3
    agent_radius: 0.5
    fields {
        /// Chooses the MeshLibrary items, as [member DungeonGenerator3D.theme] does. All themes of a world
        /// need the same cell size and the same wall placement.
        #[export]
        theme: Option<Gd<DungeonTheme3D>>,
        /// If `true` and the game starts without a camera, the world adds one above its first chunk, and a
        /// light if the scene has none. Your own camera replaces both.
        #[export]
        #[init(val = true)]
        auto_camera: bool,
        /// A GridMap whose MeshLibrary and settings, such as its collision layers, each chunk copies.
        /// Nothing is built in it. If empty, the world uses its parent if that is a GridMap.
        #[export_group(name = "Targets")]
        #[export]
        grid_map: NodeRef<GridMap>,
    }
}

#[godot_api(secondary)]
impl DungeonWorld3D {
    /// Returns the global position of the centre of a cell of the world, on top of the floor. The cell
    /// need not be loaded.
    #[func(gd_self)]
    fn cell_to_global(this: Gd<Self>, cell: Vector2i) -> Vector3 {
        queries::cell_to_global(&this, convert::cell(cell))
    }

    /// Returns the cell of the world at a global position, whatever its height.
    #[func(gd_self)]
    fn global_to_cell(this: Gd<Self>, position: Vector3) -> Vector2i {
        queries::global_to_cell(&this, position).to_engine()
    }

    /// Returns the GridMap with the floor of a loaded chunk, or `null`. The chunk's other GridMaps are
    /// its internal children. Children that you add to it are freed with the chunk.
    #[func(gd_self)]
    fn get_chunk_target(this: Gd<Self>, chunk: Vector2i) -> Option<Gd<GridMap>> {
        queries::ground(&this, convert::cell(chunk))
    }

    /// Returns the region that [member build_navigation] made for a loaded chunk, or `null`.
    #[func(gd_self)]
    fn get_navigation_region(this: Gd<Self>, chunk: Vector2i) -> Option<Gd<NavigationRegion3D>> {
        queries::region(&this, convert::cell(chunk))?.try_cast().ok()
    }
}

impl DungeonWorld3D {
    fn own_model(&self) -> &NodeRef<GridMap> {
        &self.grid_map
    }

    fn add_camera(this: &Gd<Self>) {
        let lacks_camera = this.get_viewport().is_some_and(|it| it.get_camera_3d().is_none());
        let Some(stream) = stream(this).filter(|_| lacks_camera && this.bind().auto_camera) else {
            return;
        };
        // The camera is placed by the cells of a GridMap, and must outlive those of the chunks.
        let (mut grid, space) = (GridMap::new_alloc(), stream.loaded.space());
        grid.set_cell_size(space.floor.basis.get_scale());
        let root = Parents::of::<Meshes>(&this.clone().upcast()).root;
        tree::add_internal_now(&root, grid.clone().upcast(), "View");
        auto_camera::add_if_needed(&grid, space.grid.0);
    }
}
