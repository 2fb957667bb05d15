use dungeon_core::Result;
use dungeon_core::generate::modifier::BlendModifier;
use godot::prelude::*;

use super::class::modifier_class;
use crate::resources::layout::LayoutSlot;

modifier_class! {
    /// Gives a part of the map to a second layout, such as a cave that breaks into a keep.
    ///
    /// Add this resource to a generator's `layout_modifiers` array.
    ///
    /// ```gdscript
    /// var blend := DungeonBlendModifier.new()
    /// blend.layout = DungeonCaveLayout.new()
    /// blend.coverage = 0.5
    /// generator.layout_modifiers.append(blend)
    /// ```
    DungeonBlendModifier {
        /// The second layout. It must have no built rooms, so use a [DungeonCaveLayout], a
        /// [DungeonWalkerLayout], a [DungeonMazeLayout] without rooms, or a [DungeonExampleLayout]
        /// without corridors and doors. Its size and border are ignored. If empty, a cave with
        /// the default settings is used.
        #[export]
        layout: LayoutSlot,
        /// The share of the map that [member layout] gets, from 0 to 1.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = BlendModifier::default().coverage)]
        coverage: f64,
    }
}

impl DungeonBlendModifier {
    fn step(&self) -> Result<Step> {
        Ok(Step::Blend { layout: self.layout.clone(), coverage: self.coverage })
    }
}
