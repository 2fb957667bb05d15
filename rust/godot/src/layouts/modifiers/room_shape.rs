use dungeon_core::Result;
use dungeon_core::generate::modifier::{ModifierKind, RoomShapeModifier};
use godot::prelude::*;

use super::class::modifier_class;

modifier_class! {
    /// Turns rectangular rooms into round, cross-shaped, octagonal or pillared ones.
    ///
    /// Add this resource to a generator's `layout_modifiers` array, before any modifier that changes
    /// the outline of rooms. Shapes show best in rooms of at least 7×7 cells. This example leaves no
    /// such room rectangular:
    ///
    /// ```gdscript
    /// var shapes := DungeonRoomShapeModifier.new()
    /// shapes.rectangle_weight = 0.0
    /// generator.layout_modifiers.append(shapes)
    /// ```
    DungeonRoomShapeModifier {
        /// How often a room stays as it is, relative to the other weights.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = RoomShapeModifier::default().rectangle_weight)]
        rectangle_weight: f64,
        /// How often a room becomes round, relative to the other weights.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = RoomShapeModifier::default().round_weight)]
        round_weight: f64,
        /// How often a room becomes a cross, relative to the other weights.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = RoomShapeModifier::default().cross_weight)]
        cross_weight: f64,
        /// How often a room loses its corners, relative to the other weights.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = RoomShapeModifier::default().octagon_weight)]
        octagon_weight: f64,
        /// How often a room gets rows of pillars, relative to the other weights.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = RoomShapeModifier::default().pillared_weight)]
        pillared_weight: f64,
    }
}

impl DungeonRoomShapeModifier {
    fn step(&self) -> Result<Step> {
        Ok(Step::Plain(ModifierKind::RoomShape(RoomShapeModifier {
            rectangle_weight: self.rectangle_weight,
            round_weight: self.round_weight,
            cross_weight: self.cross_weight,
            octagon_weight: self.octagon_weight,
            pillared_weight: self.pillared_weight,
        })))
    }
}
