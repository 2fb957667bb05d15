#[path = "methods.rs"]
mod methods;

use godot::classes::{NavigationRegion2D, TileMapLayer};
use godot::prelude::*;

use super::properties::world_class;
use crate::backend::Tiles;
use crate::resources::theme::DungeonTheme2D;
use crate::util::convert::{self, ToEngine};
use crate::util::property::NodeRef;
use crate::world::queries;

world_class! {
    /// Makes a dungeon without end, and paints the chunks around the player into TileMapLayers.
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
    DungeonWorld2D: Node2D, INode2D, CanvasItemNotification, Tiles, Vector2
    agent_radius: 5.0
    fields {
        /// Chooses the tiles, as [member DungeonGenerator2D.theme] does. All themes of a world need the
        /// same size and shape of tiles.
        #[export]
        theme: Option<Gd<DungeonTheme2D>>,
        /// A layer whose TileSet and settings, such as its material, each chunk copies. Nothing is painted
        /// into it. If empty, the world uses its parent if that is a TileMapLayer.
        #[export_group(name = "Targets")]
        #[export]
        tile_map_layer: NodeRef<TileMapLayer>,
    }
}

#[godot_api(secondary)]
impl DungeonWorld2D {
    /// Returns the global position of the centre of a cell of the world, loaded or not.
    #[func(gd_self)]
    fn cell_to_global(this: Gd<Self>, cell: Vector2i) -> Vector2 {
        let position = queries::cell_to_global(&this, convert::cell(cell));
        Vector2::new(position.x, position.z)
    }

    /// Returns the cell of the world at a global position.
    #[func(gd_self)]
    fn global_to_cell(this: Gd<Self>, position: Vector2) -> Vector2i {
        queries::global_to_cell(&this, Vector3::new(position.x, 0.0, position.y)).to_engine()
    }

    /// Returns the TileMapLayer with the floor of a loaded chunk, or `null`. The chunk's other layers are
    /// its internal children. Children that you add to it are freed with the chunk.
    #[func(gd_self)]
    fn get_chunk_target(this: Gd<Self>, chunk: Vector2i) -> Option<Gd<TileMapLayer>> {
        queries::ground(&this, convert::cell(chunk))
    }

    /// Returns the region that [member build_navigation] made for a loaded chunk, or `null`.
    #[func(gd_self)]
    fn get_navigation_region(this: Gd<Self>, chunk: Vector2i) -> Option<Gd<NavigationRegion2D>> {
        queries::region(&this, convert::cell(chunk))?.try_cast().ok()
    }
}

impl DungeonWorld2D {
    fn own_model(&self) -> &NodeRef<TileMapLayer> {
        &self.tile_map_layer
    }

    /// A 2D scene shows something without a camera.
    fn add_camera(_: &Gd<Self>) {}
}
