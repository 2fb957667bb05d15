//! What the 2D and the 3D marker share.

use dungeon_core::drawing::spawn_symbol;
use dungeon_core::layout::connector::{Marker, MarkerKind};
use dungeon_core::map::{MAX_DOOR_WIDTH, SpawnKind, spawn_color};
use dungeon_core::{Cell, Direction, Result, refuse};
use godot::classes::Engine;
use godot::prelude::*;

use super::draft::Contents;
use super::space::{Space, cell_at};
use crate::convert::{ToEngine, choice, int};

/// Metadata of a marker in a placed piece: whether it is a connector that leads somewhere.
const IS_OPEN: &str = "_dungeon_is_open";

const CONNECTOR_COLOR: Color = Color::from_rgb(0.2, 0.9, 0.9);

/// A copy of a marker's settings.
#[derive(Clone, Copy)]
pub struct Sign {
    pub kind: i64,
    pub width: i64,
    pub facing: i64,
}

impl Sign {
    pub const CONNECTOR: i64 = -1;

    pub fn at(self, cell: Cell) -> Result<Marker> {
        let spot = usize::try_from(self.kind).ok().and_then(|index| SpawnKind::ALL.get(index));
        let kind = match spot {
            Some(&kind) => MarkerKind::Spot(kind),
            None if self.kind == Self::CONNECTOR => MarkerKind::Connector,
            None => refuse!(
                "kind is {}. Set it to KIND_CONNECTOR or a SPAWN_ constant of DungeonMap.",
                self.kind
            ),
        };
        let facing = choice("facing", self.facing, &Direction::ALL)?;
        Ok(Marker { kind, cell, width: int("width", self.width)?, facing })
    }
}

/// What the editor shows of a marker, in cells from the top left of the one that it stands in.
pub struct Sketch {
    /// From those positions to the marker's own space.
    pub to_marker: Transform3D,
    pub area: Rect2,
    /// A triangle that points the way out, for a connector.
    pub arrow: Option<[Vector2; 3]>,
    pub color: Color,
    pub label: GString,
}

impl Sketch {
    /// `None` in a game and in a placed piece. `cell_size` serves in a scene without a layer.
    pub fn of<M: Space>(marker: &Gd<Node>, sign: Sign, cell_size: f32) -> Option<Self> {
        if !Engine::singleton().is_editor_hint() || marker.has_meta(IS_OPEN) {
            return None;
        }
        let contents = Contents::<M>::of(&piece_root::<M>(marker));
        let own = contents.markers.iter().find(|found| found.node == *marker)?.transform;
        let fallback = Transform3D::IDENTITY.scaled(Vector3::splat(cell_size));
        let space = contents.cell_space().unwrap_or(fallback);
        if !(space.basis.determinant() * own.basis.determinant()).is_normal() {
            return None;
        }
        let position = space.affine_inverse() * own.origin;
        let Marker { kind, cell, width, facing } = sign.at(cell_at(position)).ok()?;
        let corner = Vector3::new(cell.x as f32, position.y, cell.y as f32);
        let to_marker = own.affine_inverse() * space.translated_local(corner);
        Some(match kind {
            MarkerKind::Connector => Self::connector(to_marker, width, facing),
            MarkerKind::Spot(kind) => Self::spot(to_marker, kind),
        })
    }

    fn connector(to_marker: Transform3D, width: i32, facing: Direction) -> Self {
        let [out, along] = [facing, facing.across()].map(|way| way.to_engine().to_vector2());
        let further = (width.clamp(1, MAX_DOOR_WIDTH) - 1) as f32;
        let area = Rect2::new(Vector2::ZERO, Vector2::ONE + along * further);
        let base = area.center() + out * 0.55;
        let arrow = Some([base - along * 0.4, base + out * 0.6, base + along * 0.4]);
        Self {
            to_marker,
            area,
            arrow,
            color: CONNECTOR_COLOR,
            label: GString::from(&width.to_string()),
        }
    }

    fn spot(to_marker: Transform3D, kind: SpawnKind) -> Self {
        let [red, green, blue, _] = spawn_color(kind);
        let label =
            spawn_symbol(kind).map_or(format!("{kind:?}"), |letter| char::from(letter).into());
        Self {
            to_marker,
            area: Rect2::new(Vector2::ZERO, Vector2::ONE),
            arrow: None,
            color: Color::from_rgba8(red, green, blue, 255),
            label: GString::from(&label),
        }
    }
}

/// The nearest scene around `marker` that has a layer, as a doorway may be a scene of its own.
fn piece_root<M: Space>(marker: &Gd<Node>) -> Gd<Node> {
    let mut root = marker.clone();
    while let Some(owner) = root.get_owner().filter(|_| Contents::<M>::of(&root).layers.is_empty())
    {
        root = owner;
    }
    root
}

/// Whether `marker` is a connector of a placed piece that leads somewhere.
pub fn is_open(marker: &Node) -> bool {
    marker.has_meta(IS_OPEN) && marker.get_meta(IS_OPEN).booleanize()
}

/// Tells a marker that its piece was placed, and how.
pub fn settle(marker: &mut Gd<Node>, is_open: bool) {
    marker.set_meta(IS_OPEN, &is_open.to_variant());
    // The engine's own cross would litter a preview.
    marker.set("gizmo_extents", &0.0.to_variant());
    prune(marker);
}

/// Frees the child that does not match a placed marker. A saved scene cannot record that a node
/// of an instance is gone, so this runs again whenever the marker enters the tree.
pub fn prune(marker: &Gd<Node>) {
    if marker.has_meta(IS_OPEN) {
        let unwanted = if is_open(marker) { "Closed" } else { "Open" };
        marker.get_node_or_null(unwanted).into_iter().for_each(Gd::free);
    }
}

/// Declares a marker class. It must have a method `redraw`.
macro_rules! marker_class {
    ($(#[$($class_attribute:tt)*])* $class:ident: $base:ident, $virtuals:ident, $notification:ident { $($virtual_methods:tt)* }) => {
        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// What this marker marks. Use [constant KIND_CONNECTOR] for a place where another
            /// piece can join. Use a `SPAWN_` constant of [DungeonMap] for a cell where that kind
            /// of spawn can be placed.
            #[export]
            #[var(
                set,
                hint = ENUM,
                hint_string = "Connector:-1,Start:0,Exit,Easy Enemy,Hard Enemy,Special Enemy,Door Enemy,Treasure,Item,Gate,Lock,Key,Door,Prop"
            )]
            #[init(val = Sign::CONNECTOR)]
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
            const KIND_CONNECTOR: i64 = Sign::CONNECTOR;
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
                $crate::pieces::marker::is_open(&self.base())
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
            pub(super) fn sign(&self) -> Sign {
                Sign { kind: self.kind, width: self.width, facing: self.facing }
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => {
                        let mut base = self.base_mut();
                        base.set_notify_transform(godot::classes::Engine::singleton().is_editor_hint());
                        $crate::pieces::marker::prune(&base.clone().upcast());
                    }
                    $notification::READY | $notification::TRANSFORM_CHANGED => self.redraw(),
                    _ => {}
                }
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::property::hide_if(self.kind != Sign::CONNECTOR, property, &["width", "facing"]);
            }

            $($virtual_methods)*
        }
    };
}
pub(super) use marker_class;
