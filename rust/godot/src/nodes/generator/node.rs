#[path = "methods.rs"]
mod methods;

use dungeon_core::Result;
use godot::prelude::*;

use super::properties::generator_class;
use crate::backend::Tiles;
use crate::generator::state::GeneratorKind;
use crate::level::OutputSettings;

generator_class! {
    /// Makes a [DungeonMap] without showing it. Use it on a server, to draw the map with your own
    /// script, or to prepare the next level in advance.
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
    main_fields {}
    fields {}
    late_fields {}
    accessors_and_signals {}
}

impl DungeonGenerator {
    /// All its settings always apply.
    fn hide_unused(&self, _: &mut PropertyInfo) {}
}

impl GeneratorKind for DungeonGenerator {
    type Backend = Tiles;

    fn output_settings(&self) -> Result<Option<OutputSettings<Tiles>>> {
        Ok(None)
    }

    /// It has nothing to spread over frames.
    /// The default of the generators that paint. It limits only the work without a thread.
    fn frame_budget_ms(&self) -> f64 {
        4.0
    }
}
