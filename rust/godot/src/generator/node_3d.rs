use dungeon_core::Result;
use godot::classes::NavigationRegion3D;
use godot::prelude::*;

use super::overview;
use super::scenic::scenic_generator;
use crate::convert::{self, ToEngine};
use crate::property::NodeRef;

scenic_generator! {
    /// Makes a dungeon and builds it in a GridMap.
    ///
    /// It works as it is, with built-in art. For your own, put it under your GridMap or set
    /// [member grid_map], then give it a [member theme]. Map cell (x, y) is grid cell (x, level, y),
    /// with the floor at level 0.
    ///
    /// ```gdscript
    /// var map := generator.generate()
    /// player.global_position = generator.cell_to_global(map.start)
    /// ```
    DungeonGenerator3D: Node3D, INode3D, Node3DNotification, Meshes
    region: NavigationRegion3D, agent_radius: 0.5
    fields {
        /// How cells look. Null picks the items named floor, wall and so on, whatever their case;
        /// failing that, the first item goes on walkable cells.
        #[export]
        theme: Option<Gd<DungeonTheme3D>>,
        /// Whether a game that starts without a camera gets one above the dungeon, with light if
        /// the scene has none. Both go as soon as a camera of yours enters.
        #[export]
        #[init(val = true)]
        auto_camera: bool,
        /// The grid whose cells are replaced. Null means the parent if it is a GridMap, else an
        /// internal child.
        #[export_group(name = "Targets")]
        #[export]
        grid_map: NodeRef<GridMap>,
        /// A grid for the walls. Null builds them with the floor, or in an internal grid where
        /// both share a cell.
        #[export]
        wall_grid_map: NodeRef<GridMap>,
        /// A grid for the theme's decoration. Null means an internal one.
        #[export]
        decoration_grid_map: NodeRef<GridMap>,
    }
    methods {
        /// The GridMap that the floor is built in. Null only if a target was freed.
        #[func(gd_self)]
        fn get_target(this: Gd<Self>) -> Option<Gd<GridMap>> {
            driver::ground(&this)
        }

        /// The global position of the centre of a map cell, on top of the floor.
        #[func(gd_self)]
        fn cell_to_global(this: Gd<Self>, cell: Vector2i) -> Vector3 {
            let map = this.bind().get_map().map(|map| map.bind().map.clone()).unwrap_or_default();
            let grid = driver::ground(&this);
            grid.map(|grid| Meshes::cell_to_global(&grid, &map, convert::cell(cell))).unwrap_or_default()
        }

        /// The map cell at a global position, whatever its height.
        #[func(gd_self)]
        fn global_to_cell(this: Gd<Self>, position: Vector3) -> Vector2i {
            let grid = driver::ground(&this);
            grid.map(|grid| Meshes::global_to_cell(&grid, position).to_engine()).unwrap_or_default()
        }
    }
}

impl Host for DungeonGenerator3D {
    fn scenery(&self) -> Result<Option<Scenery<Meshes>>> {
        self.scenery_with([
            self.grid_map.get("grid_map")?,
            self.wall_grid_map.get("wall_grid_map")?,
            self.decoration_grid_map.get("decoration_grid_map")?,
        ])
    }

    fn frame_budget_ms(&self) -> f64 {
        self.frame_budget_ms
    }

    fn scene_started(this: &Gd<Self>) {
        let map = this.bind().get_map().filter(|_| this.bind().auto_camera);
        if let (Some(map), Some(grid)) = (map, driver::ground(this)) {
            let size = map.bind().map.size();
            overview::add_if_needed(&grid, size);
        }
    }
}
