use dungeon_core::map::SpawnKind;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::{
    BoxMesh, CylinderMesh, Label3D, MeshInstance3D, PrimitiveMesh, SphereMesh, StandardMaterial3D,
};
use godot::prelude::*;

use super::placeholder::PlaceholderLook;
use crate::util::tree;

/// Shows where a spawn is in a 3D level, until you give the spawn a scene.
///
/// A [DungeonGenerator3D] creates this node for each spawn that has no
/// [member DungeonSpawnEntry.scene_3d]. The node is a coloured shape without collision. If the
/// legend of [DungeonDrawnLayout] has a character for the spawn's kind, the shape shows that
/// character.
///
/// ```gdscript
/// if generator.get_spawn_node(index) is DungeonPlaceholder3D:
///     print("Spawn ", index, " has no scene yet.")
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct DungeonPlaceholder3D {
    /// The width of one map cell, in metres. The placeholder is scaled to match when it becomes
    /// ready.
    #[export(range = (0.1, 16.0, 0.1, or_greater))]
    #[init(val = 2.0)]
    cell_size: f32,
    base: Base<Node3D>,
}

impl DungeonPlaceholder3D {
    pub fn with_cell_size(cell_size: f32) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { cell_size, base })
    }
}

#[godot_api]
impl INode3D for DungeonPlaceholder3D {
    fn ready(&mut self) {
        let Some(look) = PlaceholderLook::of(&self.base()) else { return };
        if let Err(error) = dungeon_core::check::within("cell_size", self.cell_size, 0.001..=1e6) {
            return godot::global::push_error(&[error.to_string().to_variant()]);
        }
        let (mut mesh, size) = shape(&look);
        let size = size * self.cell_size;
        let mut material = StandardMaterial3D::new_gd();
        material.set_albedo(look.color);
        mesh.set_material(&material);
        let mut body = MeshInstance3D::new_alloc();
        body.set_mesh(&mesh);
        body.set_scale(size / mesh.get_aabb().size);
        body.set_position(Vector3::UP * size.y / 2.0);

        let mut label = Label3D::new_alloc();
        label.set_text(&look.label);
        label.set_font_size(64);
        label.set_outline_size(20);
        label.set_pixel_size(self.cell_size / 80.0);
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_position(Vector3::UP * (size.y + self.cell_size * 0.35));

        let this = self.to_gd().upcast();
        let _callable_again = self.base_mut();
        tree::add_internal_now(&this, body.upcast(), "Body");
        tree::add_internal_now(&this, label.upcast(), "Label");
    }
}

/// A mesh for the look, and the size to give it in cells.
fn shape(look: &PlaceholderLook) -> (Gd<PrimitiveMesh>, Vector3) {
    let Vector2 { x: width, y: depth } = look.footprint;
    match look.kind {
        SpawnKind::Start | SpawnKind::Exit | SpawnKind::StairUp | SpawnKind::StairDown => {
            (CylinderMesh::new_gd().upcast(), Vector3::new(0.9, 0.08, 0.9))
        }
        _ if look.is_barrier() => {
            (BoxMesh::new_gd().upcast(), Vector3::new(width - 0.1, 0.8, depth - 0.1))
        }
        kind if kind.is_enemy() => {
            (SphereMesh::new_gd().upcast(), Vector3::splat(width.min(depth) * 0.8))
        }
        _ => (BoxMesh::new_gd().upcast(), Vector3::new(width, 0.8, depth) * 0.55),
    }
}
