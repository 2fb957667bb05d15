use dungeon_core::map::Surface;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::util::convert::{self, int};
use crate::util::property::Resources;

/// Defines something that lies on cells, such as ice, mud or acid.
///
/// These six surfaces are built in, with art in 2D and 3D:
///
/// ```text
/// id        letter  walkable  blocks sight  cost
/// water     ~       no        no
/// lava      ^       no        no
/// pit       _       no        no
/// shallows  :       yes       no            2
/// bridge    =       yes       no            1
/// grass     ;       yes       yes           1
/// ```
///
/// To add a surface or to replace a built-in one, add this resource to a generator's
/// `surface_types` array. Place it with a [DungeonSurfaceModifier], with its [member letter] in a
/// drawing, or with [method DungeonDraft.set_surface].
///
/// ```gdscript
/// var mud := DungeonSurface.new()
/// mud.id = &"mud"
/// mud.letter = "%"
/// mud.cost = 3
/// mud.color = Color.SADDLE_BROWN
/// generator.surface_types.append(mud)
/// ```
///
/// A surface is painted with its brush in the theme's `surface_brushes`, or else with the terrain or
/// item of its name. Without either, it gets the built-in art.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonSurface {
    /// The name of this surface in modifiers, in themes and in [method DungeonMap.get_surface]. Must be
    /// set, and must be unique among the generator's surfaces.
    #[export]
    id: StringName,
    /// The character for this surface in drawings and in [method DungeonMap.to_text]. Must be one
    /// visible ASCII character that no other surface has, and that is not in the legend of
    /// [DungeonDrawnLayout].
    #[export]
    #[init(val = GString::from("%"))]
    letter: GString,
    /// If `false`, nothing spawns on this surface, and paths and navigation go around it. Where it
    /// would cut the level in two, it gets a bridge.
    #[export]
    #[init(val = true)]
    is_walkable: bool,
    /// If `true`, this surface hides what lies behind it from a [DungeonFog2D], a [DungeonFog3D] and a
    /// [DungeonMinimap], and in [method DungeonMap.can_see] and [method DungeonMap.get_visible_cells].
    #[export]
    blocks_sight: bool,
    /// How many ordinary steps a step onto this surface is worth in
    /// [method DungeonMap.make_distance_field] and [method DungeonMap.make_astar_grid].
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    #[init(val = 1)]
    cost: i64,
    /// The colour of this surface on a [DungeonMinimap] and in [method DungeonMap.to_image]. The built-in
    /// art for a surface of your own has this colour too.
    #[export]
    #[init(val = convert::color(Surface::new("", '%').color))]
    color: Color,
    base: Base<Resource>,
}

impl DungeonSurface {
    /// A `surface_types` property as the core knows it. The core checks the ranges.
    pub fn read_all(surfaces: &Resources<Self>) -> Result<Vec<Surface>> {
        surfaces.present().map(|(index, surface)| surface.bind().settings(index)).collect()
    }

    fn settings(&self, index: usize) -> Result<Surface> {
        let (id, text) = (self.id.to_string(), self.letter.to_string());
        // The core would give the wrong index, since it never sees the elements that are null.
        if id.is_empty() {
            refuse!(
                "DungeonSurface: surface_types[{index}] has no id. Give it one, such as \"ice\"."
            );
        }
        let owner = format!("DungeonSurface \"{id}\"");
        let Ok(letter) = text.trim().parse() else {
            refuse!("{owner}: letter is {text:?}. Use exactly one character, such as '%'.");
        };
        Ok(Surface {
            letter,
            is_walkable: self.is_walkable,
            blocks_sight: self.blocks_sight,
            cost: int("cost", self.cost).map_err(|error| error.within(owner))?,
            color: convert::rgba(self.color),
            id,
        })
    }
}
