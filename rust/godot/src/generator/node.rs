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
    DungeonGenerator: Node, INode, NodeNotification
    fields {}
    methods {}
}

impl Host for DungeonGenerator {
    /// Either would do, as it has no targets.
    type Medium = Tiles;

    fn targets(&self) -> Result<Option<Targets<Tiles>>> {
        Ok(None)
    }

    fn theme(&self) -> Option<Gd<DungeonTheme2D>> {
        None
    }
}
