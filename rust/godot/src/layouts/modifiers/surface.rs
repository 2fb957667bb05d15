use dungeon_core::Result;
use dungeon_core::generate::modifier::{ModifierKind, SurfaceModifier, SurfaceShape};
use godot::prelude::*;

use super::class::modifier_class;
use crate::util::convert::{self, choice};

modifier_class! {
    /// Adds lakes, rivers or patches of a surface, such as water, lava or grass.
    ///
    /// Add this resource to a generator's `layout_modifiers` array. This example sends a river of lava
    /// through the level:
    ///
    /// ```gdscript
    /// var river := DungeonSurfaceModifier.new()
    /// river.surface = &"lava"
    /// river.shape = DungeonSurfaceModifier.SHAPE_RIVER
    /// generator.layout_modifiers.append(river)
    /// ```
    ///
    /// The level stays connected. Where a surface that is not walkable would cut it, there is a bridge.
    DungeonSurfaceModifier {
        /// The id of the surface: `water`, `lava`, `pit`, `shallows`, `bridge`, `grass`, or that of a
        /// [DungeonSurface] in the generator's `surface_types`.
        #[export]
        #[var(hint = ENUM_SUGGESTION, hint_string = "water,lava,pit,shallows,bridge,grass")]
        #[init(val = StringName::from(&SurfaceModifier::default().surface))]
        surface: StringName,
        /// The form that the surface takes. Use one of the `SHAPE_` constants.
        #[export]
        #[var(hint = ENUM, hint_string = "Lake,River,Patches")]
        shape: i64,
        /// The minimum (x) and maximum (y) number of lakes, rivers or patches. At (0, 0), the number
        /// suits the shape and the size of the map.
        #[export]
        #[var(hint = RANGE, hint_string = "0,32,1,or_greater")]
        count: Vector2i,
        /// The minimum (x) and maximum (y) width of each lake, river or patch, in cells. At (0, 0), the
        /// width suits the shape and the size of the map.
        #[export]
        #[var(hint = RANGE, hint_string = "0,32,1,or_greater")]
        diameter: Vector2i,
        /// The id of a second surface that lies around the first, such as `shallows` around water.
        /// Leave it empty for none.
        #[export]
        #[var(hint = ENUM_SUGGESTION, hint_string = "shallows,grass,water,lava,pit")]
        shore_surface: StringName,
    }
}

#[godot_api]
impl DungeonSurfaceModifier {
    /// Rounded lakes, which may swallow walls.
    #[constant]
    const SHAPE_LAKE: i64 = SurfaceShape::Lake as i64;
    /// Rivers that wind from one side of the map to the other.
    #[constant]
    const SHAPE_RIVER: i64 = SurfaceShape::River as i64;
    /// Small patches on the floor, which leave the walls standing.
    #[constant]
    const SHAPE_PATCHES: i64 = SurfaceShape::Patches as i64;

    fn step(&self) -> Result<Step> {
        Ok(Step::Plain(ModifierKind::Surface(SurfaceModifier {
            surface: self.surface.to_string(),
            shape: choice("shape", self.shape, &SurfaceShape::ALL)?,
            count: convert::span(self.count),
            diameter: convert::span(self.diameter),
            shore_surface: self.shore_surface.to_string(),
        })))
    }
}
