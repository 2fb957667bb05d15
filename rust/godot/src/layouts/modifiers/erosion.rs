use dungeon_core::Result;
use dungeon_core::generate::modifier::{ErosionModifier, ModifierKind};
use godot::prelude::*;

use super::class::modifier_class;

modifier_class! {
    /// Crumbles walls, so that built rooms look like ruins.
    ///
    /// Add this resource to a generator's `layout_modifiers` array.
    ///
    /// ```gdscript
    /// var erosion := DungeonErosionModifier.new()
    /// erosion.strength = 0.7
    /// generator.layout_modifiers.append(erosion)
    /// ```
    DungeonErosionModifier {
        /// How much of the walls crumbles, from 0 (nothing) to 1. The walls of your pieces never do.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ErosionModifier::default().strength)]
        strength: f64,
    }
}

impl DungeonErosionModifier {
    fn step(&self) -> Result<Step> {
        Ok(Step::Plain(ModifierKind::Erosion(ErosionModifier { strength: self.strength })))
    }
}
