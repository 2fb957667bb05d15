//! The settings that most layouts share: the size, the border and the thickness of walls.

use dungeon_core::Result;
use dungeon_core::generate::frame::Frame;
use godot::prelude::*;

use crate::util::convert::{self, int};

/// The three settings that layouts share.
pub(super) fn frame(size: Vector2i, border: i64, min_wall_thickness: i64) -> Result<Frame> {
    Ok(Frame {
        size: convert::size(size),
        border: int("border", border)?,
        min_wall_thickness: int("min_wall_thickness", min_wall_thickness)?,
    })
}

/// Declares a layout resource: the settings that layouts share, then its own.
/// `$defaults` is the core's settings type, whose default frame it takes.
macro_rules! framed_layout {
    ($(#[$($class_attribute:tt)*])* $class:ident, $defaults:ty { $($fields:tt)* }) => {
        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            /// The width and height of the whole map in cells, including the [member border]. Each
            /// side must be from 3 to 4096.
            #[export]
            #[var(hint = RANGE, hint_string = "3,4096,1")]
            #[init(val = $crate::util::convert::ToEngine::to_engine(<$defaults>::default().frame.size))]
            size: Vector2i,
            /// The thickness of the rock along the map's edge, in cells. These cells are never
            /// walkable.
            #[export(range = (1.0, 16.0, 1.0, or_greater))]
            #[init(val = <$defaults>::default().frame.border.into())]
            border: i64,
            /// The minimum thickness of every wall, in cells, including the wall at the map's edge.
            /// Raise this value if your TileSet cannot draw a wall that is 1 cell thick.
            #[export(range = (1.0, 8.0, 1.0))]
            #[init(val = 1)]
            min_wall_thickness: i64,
            $($fields)*
            base: Base<Resource>,
        }

        impl $class {
            fn frame(&self) -> dungeon_core::Result<dungeon_core::generate::frame::Frame> {
                $crate::layouts::frame::frame(self.size, self.border, self.min_wall_thickness)
            }
        }
    };
}
pub(super) use framed_layout;
