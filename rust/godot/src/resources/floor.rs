use dungeon_core::generate::run::{Floor, Parts};
use godot::prelude::*;

use super::layout::LayoutSlot;
use super::modifier::ModifierSlots;
use super::population::DungeonPopulation;
use super::role::DungeonRole;
use super::theme::{DungeonTheme2D, DungeonTheme3D};
use crate::util::property::Resources;

/// Gives a range of depths its own layout, modifiers, population, roles or theme, so that the dungeon changes
/// as the player goes deeper.
///
/// Add this resource to a generator's `floors` array. This example uses caves for depths 1 to 3:
///
/// ```gdscript
/// var caves := DungeonFloor.new()
/// caves.max_depth = 3
/// caves.layout = DungeonCaveLayout.new()
/// generator.floors.append(caves)
/// generator.depth = 2  # Any depth from 1 to 3 gives a cave.
/// generator.generate()
/// ```
///
/// If several [DungeonFloor] resources cover the same depth, one is picked at random by
/// [member weight]. The layout, the modifiers, the population, the roles and each theme are picked separately,
/// each among the resources that set that property. If no resource sets the property, the
/// generator's own value is used.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonFloor {
    /// The first depth at which these settings are used.
    #[export(range = (1.0, 100.0, 1.0, or_greater, or_less))]
    #[init(val = Floor::default().min_depth)]
    min_depth: i64,
    /// The last depth at which these settings are used, or -1 for no limit.
    #[export(range = (-1.0, 100.0, 1.0, or_greater))]
    #[init(val = Floor::default().max_depth)]
    max_depth: i64,
    /// How often these settings are picked, relative to the other [DungeonFloor] resources that
    /// cover the same depth. At 0, these settings are never picked.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = Floor::default().weight)]
    weight: f64,
    /// The layout of the levels in this range of depths. If empty, the layout comes from another
    /// [DungeonFloor] for the same depth, or else from the generator.
    #[export]
    pub(crate) layout: LayoutSlot,
    /// The enemies, treasure and other spawns of the levels in this range of depths. If empty, the
    /// population comes from another [DungeonFloor] for the same depth, or else from the generator.
    #[export]
    pub(crate) population: Option<Gd<DungeonPopulation>>,
    /// The theme that a [DungeonGenerator2D] uses in this range of depths. If empty, the theme
    /// comes from another [DungeonFloor] for the same depth, or else from the generator.
    #[export]
    pub(crate) theme_2d: Option<Gd<DungeonTheme2D>>,
    /// The theme that a [DungeonGenerator3D] uses in this range of depths. If empty, the theme
    /// comes from another [DungeonFloor] for the same depth, or else from the generator.
    #[export]
    pub(crate) theme_3d: Option<Gd<DungeonTheme3D>>,
    /// The modifiers of the levels in this range of depths. They replace all of the generator's
    /// modifiers. If empty, they come from another [DungeonFloor] for the same depth, or else from
    /// the generator.
    #[export_group(name = "Modifiers")]
    #[export]
    pub(crate) layout_modifiers: ModifierSlots,
    /// The roles of the rooms in this range of depths. They replace all of the generator's roles. If
    /// empty, the roles come from another [DungeonFloor] for the same depth, or else from the
    /// generator.
    #[export_group(name = "Roles")]
    #[export]
    pub(crate) room_roles: Resources<DungeonRole>,
    base: Base<Resource>,
}

impl DungeonFloor {
    pub fn settings(&self) -> Floor {
        let sets = Parts {
            layout: self.layout.0.is_some(),
            layout_modifiers: !self.layout_modifiers.list().is_empty(),
            population: self.population.is_some(),
            theme_2d: self.theme_2d.is_some(),
            theme_3d: self.theme_3d.is_some(),
            room_roles: self.room_roles.present().next().is_some(),
        };
        Floor { min_depth: self.min_depth, max_depth: self.max_depth, weight: self.weight, sets }
    }
}
