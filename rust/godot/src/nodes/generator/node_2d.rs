#[path = "level_methods.rs"]
mod level_methods;
#[path = "methods.rs"]
mod methods;

use dungeon_core::Result;
use godot::classes::{NavigationRegion2D, TileMapLayer};
use godot::prelude::*;

use super::level_properties::level_generator_class;
use crate::backend::Tiles;
use crate::generator::state::GeneratorKind;
use crate::generator::{calls, storeys};
use crate::level::OutputSettings;
use crate::resources::theme::DungeonTheme2D;
use crate::util::convert::{self, ToEngine};
use crate::util::property::NodeRef;

level_generator_class! {
    /// Makes a dungeon and paints it into TileMapLayers.
    ///
    /// Without any settings, the generator uses built-in art. To use your own tiles, make the
    /// generator a child of your TileMapLayer or set [member tile_map_layer]. Then choose the tiles
    /// with a [member theme].
    ///
    /// ```gdscript
    /// var map := generator.generate()
    /// player.global_position = generator.cell_to_global(map.start)
    /// ```
    DungeonGenerator2D: Node2D, INode2D, CanvasItemNotification, Tiles
    agent_radius: 5.0
    main_fields {
        /// Chooses the tiles for floor cells, walls and doors. If empty, the generator uses the
        /// terrains named `floor`, `wall` and so on, in upper or lower case. If the TileSet has no
        /// such terrain, its first tile is painted on walkable cells, with a warning.
        #[export]
        theme: Option<Gd<DungeonTheme2D>>,
    }
    fields {
        /// The layer that the dungeon is painted into. All its cells are replaced. If empty, the
        /// generator uses its parent if that is a TileMapLayer, or else an internal child.
        #[export_group(name = "Targets")]
        #[export]
        tile_map_layer: NodeRef<TileMapLayer>,
        /// A separate layer for the walls. If empty, walls go into the same layer as the floor, or
        /// into an internal layer if the theme puts floor tiles under walls or has a wall face height.
        #[export]
        wall_layer: NodeRef<TileMapLayer>,
        /// A separate layer for the theme's decoration. If empty, an internal layer is used.
        #[export]
        decoration_layer: NodeRef<TileMapLayer>,
        /// A separate layer for the built-in art of surfaces that your TileSet lacks. The generator
        /// sets the layer's TileSet and transform. If empty, an internal layer is used.
        #[export]
        surface_art_layer: NodeRef<TileMapLayer>,
        /// A separate layer for the wall tiles that hide the passage behind a closed secret door, if
        /// the theme has a [member DungeonTheme2D.wall_face_height]. The generator turns off the layer's
        /// collision and navigation. If empty, an internal layer is used.
        #[export]
        passage_cover_layer: NodeRef<TileMapLayer>,
    }
}

#[godot_api(secondary)]
impl DungeonGenerator2D {
    /// Returns the TileMapLayer that the floor is painted into. Returns `null` only if one of the
    /// generator's target layers was freed.
    #[func(gd_self)]
    fn get_target(this: Gd<Self>) -> Option<Gd<TileMapLayer>> {
        calls::ground(&this)
    }

    /// Returns the TileMapLayer that holds the floor of `storey`. On a level with storeys, the target itself
    /// stays empty, and each storey has a child of it. The child is freed with its level.
    #[func(gd_self)]
    fn get_storey_target(this: Gd<Self>, storey: i64) -> Option<Gd<TileMapLayer>> {
        storeys::ground_of(&this, &storeys::logged_map_of(&this, "get_storey_target", storey)?)
    }

    /// Returns the global position of the centre of a map cell. In 2D, it is the same on every `storey`.
    #[func(gd_self)]
    fn cell_to_global(this: Gd<Self>, cell: Vector2i, #[opt(default = 0)] storey: i64) -> Vector2 {
        if storey != 0 {
            storeys::logged_map_of(&this, "cell_to_global", storey);
        }
        let layer = calls::ground(&this);
        layer.map(|layer| Tiles::cell_to_global(&layer, convert::cell(cell))).unwrap_or_default()
    }

    /// Returns the map cell at a global position.
    #[func(gd_self)]
    fn global_to_cell(this: Gd<Self>, position: Vector2) -> Vector2i {
        let layer = calls::ground(&this);
        layer.map(|layer| Tiles::global_to_cell(&layer, position).to_engine()).unwrap_or_default()
    }

    /// Returns the storey that is shown, because in 2D all storeys lie in one place. See
    /// [member visible_storey].
    #[func(gd_self)]
    fn global_to_storey(this: Gd<Self>, position: Vector2) -> i64 {
        let _ = position;
        storeys::shown_storey(&this) as i64
    }

    /// Returns the region that [member build_navigation] made for this level, or `null`. The region
    /// exists when [signal level_ready] is emitted. Each storey has a region, and this is that of the
    /// storey that is shown.
    #[func(gd_self)]
    fn get_navigation_region(this: Gd<Self>) -> Option<Gd<NavigationRegion2D>> {
        Self::region(&this)?.try_cast().ok()
    }
}

impl GeneratorKind for DungeonGenerator2D {
    type Backend = Tiles;

    fn output_settings(&self) -> Result<Option<OutputSettings<Tiles>>> {
        self.output_settings_with([
            self.tile_map_layer.get("tile_map_layer")?,
            self.wall_layer.get("wall_layer")?,
            self.decoration_layer.get("decoration_layer")?,
            self.surface_art_layer.get("surface_art_layer")?,
            self.passage_cover_layer.get("passage_cover_layer")?,
        ])
    }

    fn frame_budget_ms(&self) -> f64 {
        self.frame_budget_ms
    }
}
