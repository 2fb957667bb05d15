//! The decoration rules of 2D and 3D, which differ only in their brush.

use dungeon_core::base::check;
use dungeon_core::tiling::{DecorationRule, Places};
use dungeon_core::{Error, Result};
use godot::prelude::*;

use super::brush_2d::DungeonBrush2D;
use super::brush_3d::DungeonBrush3D;
use crate::util::property::Resources;

/// The most decoration rules of one theme. Each is tried on every cell.
const MAX_DECORATIONS: usize = 64;
const MAX_SPACING: i64 = 1024;

macro_rules! decoration_rule {
    ($(#[$($class_attribute:tt)*])* $class:ident, $brush:ident) => {
        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            /// The tiles or meshes to scatter. A 2D brush must use a list of tiles, not a terrain.
            #[export]
            brush: Option<Gd<$brush>>,
            /// A scene to place on each decorated cell, such as a torch with its light. A rule may
            /// have a scene, a [member brush], or both. The nodes are added before the spawns, and
            /// are freed with the level. In 3D, the scene is rotated like a mesh, so its front is +Z.
            /// On a wall, its origin lies in the wall's face, at the height of the floor.
            #[export]
            scene: Option<Gd<PackedScene>>,
            /// The kinds of cell that can get this decoration. In a script, combine the `PLACE_`
            /// constants as bit flags.
            #[export]
            #[var(hint = FLAGS, hint_string = "Rooms,Along Walls,Corners,Dead Ends,Corridors,Walls,Wall Faces")]
            #[init(val = 1)]
            places: i64,
            /// The fraction of the cells in [member places] that get this decoration, from 0 to 1.
            /// At 0.05, about 1 cell in 20 is decorated.
            #[export(range = (0.0, 1.0, 0.005))]
            #[init(val = 0.05)]
            density: f64,
            /// The distance between two decorations along a wall, in cells. It applies only to
            /// [constant PLACE_WALL_FACES], and replaces [member density] there. At 0, the faces are
            /// picked at random.
            #[export(range = (0.0, 16.0, 1.0, or_greater))]
            spacing: i64,
            /// Set this to `true` if the decoration has collision. The decoration is then placed
            /// only where a player can walk around it. The navigation mesh leads around it, and the
            /// generator's `get_obstacle_cells()` lists its cell. Decoration on a wall blocks no floor cell.
            #[export]
            is_obstacle: bool,
            base: Base<Resource>,
        }

        #[godot_api]
        impl $class {
            /// Any floor cell of a room.
            #[constant]
            const PLACE_ROOMS: i64 = Places::ROOMS.0 as i64;
            /// A floor cell of a room that is next to a wall.
            #[constant]
            const PLACE_ALONG_WALLS: i64 = Places::ALONG_WALLS.0 as i64;
            /// A floor cell in a corner of a room, where two walls meet.
            #[constant]
            const PLACE_CORNERS: i64 = Places::CORNERS.0 as i64;
            /// A floor cell of a dead end.
            #[constant]
            const PLACE_DEAD_ENDS: i64 = Places::DEAD_ENDS.0 as i64;
            /// Any floor cell of a corridor.
            #[constant]
            const PLACE_CORRIDORS: i64 = Places::CORRIDORS.0 as i64;
            /// A wall cell that shares a side with a floor cell, even if that side cannot be seen.
            #[constant]
            const PLACE_WALLS: i64 = Places::WALLS.0 as i64;
            /// A side of a wall that the player sees, but not beside a door or in a corner. Use it
            /// for torches and banners, with [member spacing]. In 2D, these are the walls that have a
            /// floor cell below them.
            #[constant]
            const PLACE_WALL_FACES: i64 = Places::WALL_FACES.0 as i64;
        }

        impl $class {
            /// The rules as the core knows them, leaving out those that have nothing to place.
            /// A scene is known by its instance id.
            pub fn read_all<B>(
                rules: &Resources<Self>,
                mut read_brush: impl FnMut(&$brush) -> Result<Option<B>>,
            ) -> Result<Vec<DecorationRule<B>>> {
                check::within("the number of decorations", rules.0.len(), 0..=MAX_DECORATIONS)?;
                let read = |(index, rule): (usize, Gd<Self>)| {
                    let rule = rule.bind();
                    let brush = rule.brush.as_ref().map_or(Ok(None), |brush| read_brush(&brush.bind()));
                    let rule = brush.and_then(|brush| rule.read(brush));
                    rule.map_err(|error: Error| error.within(format!("decorations[{index}]"))).transpose()
                };
                rules.present().filter_map(read).collect()
            }

            /// The scene of each rule that has one, with the rule's index.
            pub fn scenes(rules: &Resources<Self>) -> Vec<(usize, Gd<PackedScene>)> {
                let scene = |(index, rule): (usize, Gd<Self>)| Some((index, rule.bind().scene.clone()?));
                rules.present().filter_map(scene).collect()
            }

            fn read<B>(&self, brush: Option<B>) -> Result<Option<DecorationRule<B>>> {
                check::within("places", self.places, 0..=127)?;
                check::share("density", self.density)?;
                check::within("spacing", self.spacing, 0..=MAX_SPACING)?;
                let scene = self.scene.as_ref().map(|scene| scene.instance_id().to_i64());
                Ok((brush.is_some() || scene.is_some()).then(|| DecorationRule {
                    brush,
                    scene,
                    places: Places(self.places as u8),
                    density: self.density,
                    spacing: self.spacing as i32,
                    is_obstacle: self.is_obstacle,
                }))
            }
        }
    };
}

decoration_rule! {
    /// Scatters decorative tiles or scenes, such as cobwebs and torches, over a 2D level.
    ///
    /// Add this resource to [member DungeonTheme2D.decorations]. Cells with a door or a spawn are
    /// never decorated.
    ///
    /// ```gdscript
    /// var webs := DungeonDecoration2D.new()
    /// webs.brush = DungeonBrush2D.new()
    /// webs.brush.add_tile(0, Vector2i(5, 3))
    /// webs.places = DungeonDecoration2D.PLACE_CORNERS
    /// webs.density = 0.5
    /// theme.decorations.append(webs)
    /// ```
    DungeonDecoration2D, DungeonBrush2D
}

decoration_rule! {
    /// Scatters decorative meshes or scenes, such as pillars and torches, over a 3D level.
    ///
    /// Add this resource to [member DungeonTheme3D.decorations]. Cells with a door or a spawn are
    /// never decorated. A mesh next to a wall is rotated so that its +Z axis points away from the
    /// wall.
    ///
    /// ```gdscript
    /// var pillars := DungeonDecoration3D.new()
    /// pillars.brush = DungeonBrush3D.new()
    /// pillars.brush.items = [8]
    /// pillars.is_obstacle = true
    /// theme.decorations.append(pillars)
    /// ```
    DungeonDecoration3D, DungeonBrush3D
}
