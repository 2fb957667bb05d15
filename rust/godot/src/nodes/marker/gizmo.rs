//! What the editor draws for a marker.

use dungeon_core::Direction;
use dungeon_core::generate::layout::connector::{Marker, MarkerKind};
use dungeon_core::map::drawing::spawn_symbol;
use dungeon_core::map::{MAX_DOOR_WIDTH, SpawnKind, spawn_color};
use godot::classes::Engine;
use godot::prelude::*;

use crate::backend::{MarkerData, PieceBackend, cell_at};
use crate::pieces::{Contents, placed_marker};
use crate::util::convert::ToEngine;

const CONNECTOR_COLOR: Color = Color::from_rgb(0.2, 0.9, 0.9);

/// What the editor shows of a marker, in cells from the top left of the one that it stands in.
pub struct Gizmo {
    /// From those positions to the marker's own space.
    pub to_marker: Transform3D,
    pub area: Rect2,
    /// A triangle that points the way out, for a connector.
    pub arrow: Option<[Vector2; 3]>,
    pub color: Color,
    pub label: GString,
}

impl Gizmo {
    /// `None` in a game and in a placed piece. `cell_size` serves in a scene without a layer.
    pub fn of<B: PieceBackend>(
        marker: &Gd<Node>,
        data: MarkerData,
        cell_size: f32,
    ) -> Option<Self> {
        if !Engine::singleton().is_editor_hint() || placed_marker::is_placed(marker) {
            return None;
        }
        let contents = Contents::<B>::of(&piece_root::<B>(marker));
        let own = contents.markers.iter().find(|other| other.node == *marker)?.transform;
        let fallback = Transform3D::IDENTITY.scaled(Vector3::splat(cell_size));
        let space = contents.cell_space().unwrap_or(fallback);
        if !(space.basis.determinant() * own.basis.determinant()).is_normal() {
            return None;
        }
        let position = space.affine_inverse() * own.origin;
        let Marker { kind, cell, width, facing } = data.at(cell_at(position)).ok()?;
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
fn piece_root<B: PieceBackend>(marker: &Gd<Node>) -> Gd<Node> {
    let mut root = marker.clone();
    while let Some(owner) = root.get_owner().filter(|_| Contents::<B>::of(&root).layers.is_empty())
    {
        root = owner;
    }
    root
}
