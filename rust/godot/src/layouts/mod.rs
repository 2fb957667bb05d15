//! The layout resources. Each only holds settings and hands them to the core.

mod bsp;
mod cave;
mod connector;
mod drawn;
mod maze;
mod room_grid;

use std::sync::Arc;

use dungeon_core::layout::{Frame, Layout};
use dungeon_core::{Result, refuse};
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

pub use self::bsp::DungeonBspLayout;
pub use self::connector::DungeonConnectorLayout;
use crate::convert::{self, int};
use crate::property::property_type;

/// Implemented with `#[godot_dyn]`, which is all it takes for the inspector to offer a layout.
pub trait LayoutResource {
    /// A copy of the settings. The core checks their ranges.
    fn settings(&self) -> Result<Arc<dyn Layout>>;
}

/// A `layout` property. The inspector offers only layouts, and any other resource that a script
/// assigns gives an error when it is used.
#[derive(Clone, Default)]
pub struct LayoutSlot(pub Option<Gd<Resource>>);

property_type!([] LayoutSlot, via Option<Gd<Resource>>, seen as Option<DynGd<Resource, dyn LayoutResource>>);

impl LayoutSlot {
    fn read(&self) -> Option<Gd<Resource>> {
        self.0.clone()
    }

    fn write(&mut self, resource: Option<Gd<Resource>>) {
        self.0 = resource;
    }

    /// The settings of the layout, or those of a default `DungeonBspLayout`.
    pub fn settings(&self) -> Result<Arc<dyn Layout>> {
        let Some(resource) = self.read() else {
            return Ok(Arc::new(dungeon_core::layout::bsp::BspLayout::default()));
        };
        let class = resource.get_class();
        match resource.try_dynify::<dyn LayoutResource>() {
            Ok(layout) => layout.dyn_bind().settings().map_err(|error| error.within(class)),
            Err(_) => {
                refuse!("layout is a {class}. Assign a layout such as DungeonBspLayout, or null.")
            }
        }
    }
}

/// The three settings that layouts share.
fn frame(size: Vector2i, border: i64, min_wall_thickness: i64) -> Result<Frame> {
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
            #[init(val = $crate::convert::ToEngine::to_engine(<$defaults>::default().frame.size))]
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
            fn frame(&self) -> dungeon_core::Result<dungeon_core::layout::Frame> {
                $crate::layouts::frame(self.size, self.border, self.min_wall_thickness)
            }
        }
    };
}
use framed_layout;
