use dungeon_core::Result;
use godot::classes::NavigationRegion2D;
use godot::prelude::*;

use super::scenic::scenic_generator;
use crate::convert::{self, ToEngine};
use crate::property::NodeRef;

scenic_generator! {
    /// Makes a dungeon and paints it into TileMapLayers.
    ///
    /// It works as it is, with built-in art. For your own, put it under your TileMapLayer or set
    /// [member tile_map_layer], then give it a [member theme].
    ///
    /// ```gdscript
    /// var map := generator.generate()
    /// player.global_position = generator.cell_to_global(map.start)
    /// ```
    DungeonGenerator2D: Node2D, INode2D, CanvasItemNotification, Tiles
    region: NavigationRegion2D, agent_radius: 5.0
    fields {
        /// How cells look. Null picks the terrains named floor, wall and so on, whatever their
        /// case; failing that, the first tile goes on walkable cells.
        #[export]
        theme: Option<Gd<DungeonTheme2D>>,
        /// The layer whose cells are replaced. Null means the parent if it is a TileMapLayer, else
        /// an internal child.
        #[export_group(name = "Targets")]
        #[export]
        tile_map_layer: NodeRef<TileMapLayer>,
        /// A layer for the walls. Null paints them with the floor, or in an internal layer where
        /// both share a cell.
        #[export]
        wall_layer: NodeRef<TileMapLayer>,
        /// A layer for the theme's decoration. Null means an internal one.
        #[export]
        decoration_layer: NodeRef<TileMapLayer>,
    }
    methods {
        /// The TileMapLayer that the floor is painted into. Null only if a target was freed.
        #[func(gd_self)]
        fn get_target(this: Gd<Self>) -> Option<Gd<TileMapLayer>> {
            driver::ground(&this)
        }

        /// The global position of the centre of a map cell.
        #[func(gd_self)]
        fn cell_to_global(this: Gd<Self>, cell: Vector2i) -> Vector2 {
            let layer = driver::ground(&this);
            layer.map(|layer| Tiles::cell_to_global(&layer, convert::cell(cell))).unwrap_or_default()
        }

        /// The map cell at a global position.
        #[func(gd_self)]
        fn global_to_cell(this: Gd<Self>, position: Vector2) -> Vector2i {
            let layer = driver::ground(&this);
            layer.map(|layer| Tiles::global_to_cell(&layer, position).to_engine()).unwrap_or_default()
        }
    }
}

impl Host for DungeonGenerator2D {
    fn scenery(&self) -> Result<Option<Scenery<Tiles>>> {
        self.scenery_with([
            self.tile_map_layer.get("tile_map_layer")?,
            self.wall_layer.get("wall_layer")?,
            self.decoration_layer.get("decoration_layer")?,
        ])
    }

    fn frame_budget_ms(&self) -> f64 {
        self.frame_budget_ms
    }
}
