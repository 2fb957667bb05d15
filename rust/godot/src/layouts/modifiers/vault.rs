use dungeon_core::Result;
use godot::prelude::*;

use super::class::modifier_class;
use crate::resources::piece::DungeonPiece;
use crate::util::property::{List, Resources};

modifier_class! {
    /// Puts rooms or furniture of your own design into a level of any layout.
    ///
    /// Add this resource to a generator's `layout_modifiers` array. This example puts one treasure
    /// chamber with a moat into every level:
    ///
    /// ```gdscript
    /// var chamber := DungeonPiece.new()
    /// chamber.text = "#######\n#~~~~~#\n#~.$.~#\n#~~=~~#\n###+###"
    /// chamber.min_count = 1
    /// chamber.max_count = 1
    /// var vaults := DungeonVaultModifier.new()
    /// vaults.pieces = [chamber]
    /// generator.layout_modifiers.append(vaults)
    /// ```
    DungeonVaultModifier {
        /// The pieces to place, each from [member DungeonPiece.min_count] to
        /// [member DungeonPiece.max_count] times. At a `max_count` of -1, a piece is placed `min_count`
        /// times, and at least once. A piece with connectors is entered only through
        /// them, and corridors are dug to them. A piece without connectors stands free in a room.
        #[export]
        pieces: Resources<DungeonPiece>,
    }
}

impl DungeonVaultModifier {
    fn step(&self) -> Result<Step> {
        Ok(Step::Vault(List(self.pieces.0.clone())))
    }
}
