//! The decoration rules of 2D and 3D, which differ only in their brush.

use dungeon_core::tiling::{Decoration, Places};
use dungeon_core::{Error, Result, check};
use godot::prelude::*;

use super::MAX_DECORATIONS;
use super::brush_2d::DungeonBrush2D;
use super::brush_3d::DungeonBrush3D;
use crate::property::Resources;

macro_rules! decoration_rule {
    ($(#[$($class_attribute:tt)*])* $class:ident, $brush:ident) => {
        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            /// What to scatter.
            #[export]
            brush: Option<Gd<$brush>>,
            /// The kinds of cell to scatter on: a sum of the `PLACE_` constants.
            #[export]
            #[var(hint = FLAGS, hint_string = "Rooms,Along Walls,Corners,Dead Ends,Corridors,Walls")]
            #[init(val = 1)]
            places: i64,
            /// The share of those cells that get one.
            #[export(range = (0.0, 1.0, 0.005))]
            #[init(val = 0.05)]
            density: f64,
            /// Set this if it collides. It then stands only where there is a way round it.
            #[export]
            is_obstacle: bool,
            base: Base<Resource>,
        }

        #[godot_api]
        impl $class {
            /// Any room floor.
            #[constant]
            const PLACE_ROOMS: i64 = Places::ROOMS.0 as i64;
            /// Room floor beside a wall.
            #[constant]
            const PLACE_ALONG_WALLS: i64 = Places::ALONG_WALLS.0 as i64;
            /// Room floor where two walls meet.
            #[constant]
            const PLACE_CORNERS: i64 = Places::CORNERS.0 as i64;
            /// The floor of dead ends and alcoves.
            #[constant]
            const PLACE_DEAD_ENDS: i64 = Places::DEAD_ENDS.0 as i64;
            /// Any corridor floor.
            #[constant]
            const PLACE_CORRIDORS: i64 = Places::CORRIDORS.0 as i64;
            /// Wall cells that have floor on a side, for torches and banners.
            #[constant]
            const PLACE_WALLS: i64 = Places::WALLS.0 as i64;
        }

        impl $class {
            /// The rules as the core knows them, leaving out those with an empty brush.
            pub fn read_all<B>(
                rules: &Resources<Self>,
                read_brush: impl Fn(&$brush) -> Result<Option<B>>,
            ) -> Result<Vec<Decoration<B>>> {
                check::within("the number of decorations", rules.0.len(), 0..=MAX_DECORATIONS)?;
                let read = |(index, rule): (usize, Gd<Self>)| {
                    let rule = rule.bind();
                    let brush = rule.brush.as_ref().map_or(Ok(None), |brush| read_brush(&brush.bind()));
                    let rule = brush.and_then(|brush| read_rule(brush, rule.places, rule.density, rule.is_obstacle));
                    rule.map_err(|error: Error| error.within(format!("decorations[{index}]"))).transpose()
                };
                rules.present().filter_map(read).collect()
            }
        }
    };
}

fn read_rule<B>(
    brush: Option<B>,
    places: i64,
    density: f64,
    is_obstacle: bool,
) -> Result<Option<Decoration<B>>> {
    check::within("places", places, 0..=63)?;
    check::share("density", density)?;
    Ok(brush.map(|brush| Decoration { brush, places: Places(places as u8), density, is_obstacle }))
}

decoration_rule! {
    /// A rule of a [DungeonTheme2D] that scatters tiles. Doors and spawns stay clear.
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
    /// A rule of a [DungeonTheme3D] that scatters meshes. Doors and spawns stay clear.
    ///
    /// Beside a wall, a mesh is turned so that its +Z points away from it.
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
