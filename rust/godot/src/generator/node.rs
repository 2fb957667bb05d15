use dungeon_core::Result;
use godot::prelude::*;

use super::interface::generator;

generator! {
    /// Makes a [DungeonMap] without showing it: for scripts, servers, or the next floor in advance.
    ///
    /// To see a dungeon at once, use a [DungeonGenerator2D] or a [DungeonGenerator3D] instead.
    ///
    /// ```gdscript
    /// var generator := DungeonGenerator.new()
    /// generator.layout = DungeonCaveLayout.new()
    /// print(generator.generate().to_text())
    /// generator.fill_tile_map_layer($TileMapLayer, null)
    /// generator.free()
    /// ```
    DungeonGenerator: Node, INode, NodeNotification, Tiles
    first_fields {}
    fields {}
    late_fields {}
    methods {}
}

impl Host for DungeonGenerator {
    fn scenery(&self) -> Result<Option<Scenery<Tiles>>> {
        Ok(None)
    }

    /// It has nothing to spread over frames.
    fn frame_budget_ms(&self) -> f64 {
        0.0
    }
}
