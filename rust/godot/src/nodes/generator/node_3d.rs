#[path = "level_methods.rs"]
mod level_methods;
#[path = "methods.rs"]
mod methods;

use dungeon_core::Result;
use dungeon_core::map::{CellReader, EditedMap};
use godot::classes::{GridMap, NavigationRegion3D};
use godot::prelude::*;

use super::auto_camera;
use super::level_properties::level_generator_class;
use crate::backend::{Meshes, PieceBackend};
use crate::generator::state::GeneratorKind;
use crate::generator::{calls, storeys};
use crate::level::OutputSettings;
use crate::resources::theme::DungeonTheme3D;
use crate::util::convert::{self, ToEngine};
use crate::util::property::NodeRef;

level_generator_class! {
    /// Makes a dungeon and builds it in a GridMap.
    ///
    /// Without any settings, the generator uses built-in art. To use your own meshes, make the
    /// generator a child of your GridMap or set [member grid_map]. Then choose the items with a
    /// [member theme]. The map cell (x, y) is the GridMap cell (x, 0, y). Floor meshes and the
    /// lowest wall meshes are both at height 0. Higher walls and the ceiling use the GridMap cells
    /// above.
    ///
    /// ```gdscript
    /// var map := generator.generate()
    /// player.global_position = generator.cell_to_global(map.start)
    /// ```
    DungeonGenerator3D: Node3D, INode3D, Node3DNotification, Meshes
    agent_radius: 0.5
    main_fields {
        /// Chooses the MeshLibrary items for floor cells, walls and doors. If empty, the generator
        /// uses the items named `floor`, `wall` and so on, in upper or lower case. If the
        /// MeshLibrary has no such item, its first item is placed on walkable cells, with a warning.
        #[export]
        theme: Option<Gd<DungeonTheme3D>>,
        /// If `true` and the game starts without a camera, the generator adds a camera above the
        /// dungeon. It also adds a light if the scene has none. Both are removed as soon as your
        /// own camera enters the tree.
        #[export]
        #[init(val = true)]
        auto_camera: bool,
    }
    fields {
        /// The GridMap that the dungeon is built in. All its cells are replaced. If empty, the
        /// generator uses its parent if that is a GridMap, or else an internal child.
        #[export_group(name = "Targets")]
        #[export]
        grid_map: NodeRef<GridMap>,
        /// A separate GridMap for the walls. If empty, walls go into the same GridMap as the floor,
        /// or into an internal GridMap if a wall and a floor item share a cell.
        #[export]
        wall_grid_map: NodeRef<GridMap>,
        /// A separate GridMap for the theme's decoration. If empty, an internal GridMap is used.
        #[export]
        decoration_grid_map: NodeRef<GridMap>,
        /// A separate GridMap for the built-in art of surfaces that your MeshLibrary lacks. Use it to
        /// give water other collision layers than walls. The generator sets its MeshLibrary, its
        /// cell size and its transform. If empty, an internal GridMap is used.
        #[export]
        surface_art_grid_map: NodeRef<GridMap>,
        /// A separate GridMap for edge walls, and for the half walls that complete a wall kit. The
        /// generator sets its MeshLibrary, its cell size and its transform. If empty, an internal
        /// GridMap is used.
        #[export]
        edge_grid_map: NodeRef<GridMap>,
    }
}

#[godot_api(secondary)]
impl DungeonGenerator3D {
    /// Returns the GridMap that the floor is built in. Returns `null` only if one of the
    /// generator's target GridMaps was freed.
    #[func(gd_self)]
    fn get_target(this: Gd<Self>) -> Option<Gd<GridMap>> {
        calls::ground(&this)
    }

    /// Returns the GridMap that holds the floor of `storey`. On a level with storeys, the target itself
    /// stays empty, and each storey has a child of it. The child is freed with its level.
    #[func(gd_self)]
    fn get_storey_target(this: Gd<Self>, storey: i64) -> Option<Gd<GridMap>> {
        storeys::ground_of(&this, &storeys::logged_map_of(&this, "get_storey_target", storey)?)
    }

    /// Returns the global position of the centre of a map cell, on top of the floor of `storey`.
    #[func(gd_self)]
    fn cell_to_global(this: Gd<Self>, cell: Vector2i, #[opt(default = 0)] storey: i64) -> Vector3 {
        let map = storeys::logged_map_of(&this, "cell_to_global", storey);
        let (cell, Some(map), Some(target)) = (convert::cell(cell), map, calls::ground(&this))
        else {
            return Vector3::ZERO;
        };
        let own = map.original().as_storey().and_then(|_| storeys::ground_of(&this, &map));
        let offset = own.as_ref().map_or(0.0, |grid| grid.get_position().y);
        let local =
            |cell| Meshes::cell_to_local(own.as_ref().unwrap_or(&target), map.original(), cell);
        // A cell that an edit has filled holds a wall, whose top is no floor.
        let floor = if map.is_walkable(cell) { cell } else { map.original().start() };
        let y = calls::floor_height(&this, cell, storey as usize).unwrap_or_else(|| local(floor).y);
        let local = local(cell);
        Meshes::global_transform(&target) * Vector3 { y: y + offset, ..local }
    }

    /// Returns the map cell at a global position. The height of the position is ignored.
    #[func(gd_self)]
    fn global_to_cell(this: Gd<Self>, position: Vector3) -> Vector2i {
        let grid = calls::ground(&this);
        grid.map(|grid| Meshes::global_to_cell(&grid, position).to_engine()).unwrap_or_default()
    }

    /// Returns the storey at a global position: the one whose floor is next below it. On a stair, that
    /// is the lower storey until the last steps. The result is 0 on a level without storeys.
    #[func(gd_self)]
    fn global_to_storey(this: Gd<Self>, position: Vector3) -> i64 {
        let map = this.bind().state.core_map().filter(|map| map.original().stack().is_some());
        let storey = |map: EditedMap| {
            Some(Meshes::global_to_storey(&storeys::level_ground(&this)?, map.original(), position))
        };
        map.and_then(storey).unwrap_or(0) as i64
    }

    /// Returns the region that [member build_navigation] made for this level, or `null`. The region
    /// exists when [signal level_ready] is emitted. It covers all storeys and their stairs.
    #[func(gd_self)]
    fn get_navigation_region(this: Gd<Self>) -> Option<Gd<NavigationRegion3D>> {
        Self::region(&this)?.try_cast().ok()
    }
}

impl GeneratorKind for DungeonGenerator3D {
    type Backend = Meshes;

    fn output_settings(&self) -> Result<Option<OutputSettings<Meshes>>> {
        self.output_settings_with([
            self.grid_map.get("grid_map")?,
            self.wall_grid_map.get("wall_grid_map")?,
            self.decoration_grid_map.get("decoration_grid_map")?,
            self.surface_art_grid_map.get("surface_art_grid_map")?,
            self.edge_grid_map.get("edge_grid_map")?,
        ])
    }

    fn frame_budget_ms(&self) -> f64 {
        self.frame_budget_ms
    }

    fn scene_started(this: &Gd<Self>) {
        let map = this.bind().get_map().filter(|_| this.bind().auto_camera);
        if let (Some(map), Some(grid)) = (map, calls::ground(this)) {
            let size = map.bind().map.original().storey_size();
            auto_camera::add_if_needed(&grid, size);
        }
    }
}
