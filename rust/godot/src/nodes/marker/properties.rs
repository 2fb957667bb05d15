//! The properties that the 2D and the 3D marker share.

/// Declares a marker class. It must have a method `redraw`.
macro_rules! marker_class {
    ($(#[$($class_attribute:tt)*])* $class:ident: $base:ident, $virtuals:ident, $notification:ident { $($virtual_methods:tt)* }) => {
        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// What this marker marks. Use [constant KIND_CONNECTOR] for a place where another
            /// piece can join. Use a `SPAWN_` constant of [DungeonMap] for a cell where that kind
            /// of spawn can be placed. That cell can stay empty: see
            /// [member DungeonConnectorLayout.prefer_marked_spots].
            #[export]
            #[var(
                set,
                hint = ENUM,
                hint_string = "Connector:-1,Start:0,Exit,Easy Enemy,Hard Enemy,Special Enemy,Door Enemy,Treasure,Item,Gate,Lock,Key,Door,Prop"
            )]
            #[init(val = MarkerData::CONNECTOR)]
            kind: i64,
            /// The width of the connector, in cells. The connector starts at the marker's cell, and
            /// extends right or down on the map. Two connectors join only if their widths are
            /// equal.
            #[export(range = (1.0, 3.0, 1.0, or_greater))]
            #[var(set)]
            #[init(val = 1)]
            width: i64,
            /// The direction that leads out of the piece through this connector. Use one of the
            /// `FACING_` constants. The node's rotation is ignored.
            #[export]
            #[var(set, hint = ENUM, hint_string = "Right,Down,Left,Up")]
            #[init(val = Self::FACING_UP)]
            facing: i64,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            /// The marker is a connector: a place in the wall where another piece can join.
            #[constant]
            const KIND_CONNECTOR: i64 = MarkerData::CONNECTOR;
            /// The connector leads right on the map, toward +X.
            #[constant]
            const FACING_RIGHT: i64 = 0;
            /// The connector leads down on the map: toward +Y in 2D, and +Z in 3D.
            #[constant]
            const FACING_DOWN: i64 = 1;
            /// The connector leads left on the map, toward -X.
            #[constant]
            const FACING_LEFT: i64 = 2;
            /// The connector leads up on the map: toward -Y in 2D, and -Z in 3D.
            #[constant]
            const FACING_UP: i64 = 3;

            /// Returns `true` if this marker is a connector that leads to another piece in the
            /// generated level. The result is already correct in the piece's `_ready()`.
            #[func]
            fn is_open(&self) -> bool {
                $crate::pieces::placed_marker::is_open(&self.base())
            }

            /// Sets [member kind].
            #[func]
            fn set_kind(&mut self, kind: i64) {
                self.kind = kind;
                self.base_mut().notify_property_list_changed();
                self.redraw();
            }

            /// Sets [member width].
            #[func]
            fn set_width(&mut self, width: i64) {
                self.width = width;
                self.redraw();
            }

            /// Sets [member facing].
            #[func]
            fn set_facing(&mut self, facing: i64) {
                self.facing = facing;
                self.redraw();
            }
        }

        impl $class {
            fn data(&self) -> MarkerData {
                MarkerData { kind: self.kind, width: self.width, facing: self.facing }
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => {
                        let mut base = self.base_mut();
                        base.set_notify_transform(godot::classes::Engine::singleton().is_editor_hint());
                        $crate::pieces::placed_marker::free_unused_child(&base.clone().upcast());
                    }
                    $notification::READY | $notification::TRANSFORM_CHANGED => self.redraw(),
                    _ => {}
                }
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::util::property::hide_if(self.kind != MarkerData::CONNECTOR, property, &["width", "facing"]);
            }

            $($virtual_methods)*
        }
    };
}
pub(super) use marker_class;
