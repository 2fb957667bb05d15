use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::PrimitiveType;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    IMarker3D, ImmediateMesh, Label3D, Marker3D, MeshInstance3D, StandardMaterial3D,
};
use godot::prelude::*;

use super::gizmo::Gizmo;
use super::properties::marker_class;
use crate::backend::{MarkerData, Meshes};
use crate::util::tree;

/// The side of a GridMap's default cell.
const DEFAULT_CELL: f32 = 2.0;
/// The name of the internal child that shows a marker in the editor.
const GIZMO_NAME: &str = "DungeonGizmo";

marker_class! {
    /// Marks a connector or a cell for a spawn, in the [member DungeonPiece.scene_3d] of a piece.
    ///
    /// A connector is a place where another piece can join. Put the marker on a wall cell next to a
    /// floor cell, or on a floor cell at the piece's edge. For a wide connector, put the marker on
    /// the cell at the -X or -Z end. The marker's height is ignored. The marker is drawn only in
    /// the editor.
    ///
    /// A connector's child named `Open` is kept only if another piece joins the connector. A child
    /// named `Closed` is kept only if the connector is closed with a wall. A script can also call
    /// [method is_open]:
    ///
    /// ```gdscript
    /// # In the script of a piece's scene:
    /// func _ready() -> void:
    ///     $Draught.emitting = $NorthDoor.is_open()
    /// ```
    DungeonMarker3D: Marker3D, IMarker3D, Node3DNotification {}
}

impl DungeonMarker3D {
    fn redraw(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let data = self.data();
        let marker = self.base_mut().clone().upcast::<Node>();
        // Finding the marker's cell reads every marker of the scene, this one included.
        let _readable = self.base_mut();
        let Some(gizmo) = Gizmo::of::<Meshes>(&marker, data, DEFAULT_CELL) else { return };
        // The nodes are kept, as the engine may be walking over them to tell of a move.
        let mut plate = marker.try_get_node_as(GIZMO_NAME).unwrap_or_else(|| add_plate(&marker));
        show(&mut plate, &gizmo);
    }
}

/// A mesh and a label that show through walls, in which connectors stand.
fn add_plate(marker: &Gd<Node>) -> Gd<MeshInstance3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);

    let mut label = Label3D::new_alloc();
    label.set_font_size(64);
    label.set_outline_size(20);
    label.set_pixel_size(0.01);
    label.set_render_priority(2);
    label.set_outline_render_priority(1);
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);

    let mut plate = MeshInstance3D::new_alloc();
    plate.set_material_override(&material);
    plate.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    tree::add_internal_now(&plate.clone().upcast(), label.upcast(), "Label");
    tree::add_internal_now(marker, plate.clone().upcast(), GIZMO_NAME);
    plate
}

fn show(plate: &mut Gd<MeshInstance3D>, gizmo: &Gizmo) {
    let lift = |Vector2 { x, y }| Vector3::new(x, 0.0, y);
    let area = gizmo.area.grow(-0.04);
    let (first, last) = (area.position, area.end());
    let square =
        [first, Vector2::new(last.x, first.y), last, last, Vector2::new(first.x, last.y), first];
    let mut mesh = ImmediateMesh::new_gd();
    mesh.surface_begin(PrimitiveType::TRIANGLES);
    mesh.surface_set_color(gizmo.color.with_alpha(0.7));
    for corner in square.into_iter().chain(gizmo.arrow.into_iter().flatten()) {
        mesh.surface_add_vertex(lift(corner));
    }
    mesh.surface_end();
    plate.set_mesh(&mesh);
    plate.set_transform(gizmo.to_marker);

    let mut label = plate.get_node_as::<Label3D>("Label");
    label.set_text(&gizmo.label);
    label.set_position(lift(area.center()));
}
