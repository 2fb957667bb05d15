//! The meshes and collision shapes of a scene.

use godot::classes::mesh::PrimitiveType;
use godot::classes::{ArrayMesh, Material, Mesh, MeshInstance3D};
use godot::prelude::*;

/// One MeshInstance3D.
pub struct Part {
    pub mesh: Gd<Mesh>,
    /// Includes the transform of the scene's root.
    pub transform: Transform3D,
    /// The index of each surface of triangles, and the material that it is drawn with.
    pub surfaces: Vec<(i32, Option<Gd<Material>>)>,
}

impl Part {
    fn new(instance: &MeshInstance3D, transform: Transform3D) -> Option<Self> {
        let mesh = instance.get_mesh()?;
        let arrays = mesh.clone().try_cast::<ArrayMesh>().ok();
        let has_triangles = |&surface: &i32| {
            let primitive = arrays.as_ref().map(|mesh| mesh.surface_get_primitive_type(surface));
            primitive.is_none_or(|primitive| primitive == PrimitiveType::TRIANGLES)
        };
        let surfaces = (0..mesh.get_surface_count()).filter(has_triangles);
        let surfaces: Vec<_> = surfaces.map(|it| (it, instance.get_active_material(it))).collect();
        // A mesh that is scaled to nothing cannot be seen.
        let is_seen = !surfaces.is_empty() && transform.basis.determinant().is_normal();
        is_seen.then_some(Self { mesh, transform, surfaces })
    }

    /// A mirrored part's triangles must be reversed, or they would face inward.
    pub fn is_mirrored(&self) -> bool {
        self.transform.basis.determinant() < 0.0
    }

    pub fn triangles(&self) -> Vec<[Vector3; 3]> {
        let is_mirrored = self.is_mirrored();
        let place = |&[a, b, c]: &[Vector3; 3]| {
            (if is_mirrored { [a, c, b] } else { [a, b, c] }).map(|corner| self.transform * corner)
        };
        self.mesh.get_faces().as_slice().as_chunks().0.iter().map(place).collect()
    }
}

#[derive(Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// The shapes of static bodies, each followed by its transform, as a MeshLibrary holds them.
    pub shapes: VarArray,
}

impl Model {
    pub fn read(root: &Gd<Node>) -> Self {
        let mut model = Self::default();
        model.add(root, Transform3D::IDENTITY, true);
        model
    }

    fn add(&mut self, node: &Gd<Node>, above: Transform3D, is_shown: bool) {
        let (transform, is_shown) = match node.clone().try_cast::<Node3D>() {
            Ok(it) if it.is_set_as_top_level() => (it.get_transform(), is_shown && it.is_visible()),
            Ok(it) => (above * it.get_transform(), is_shown && it.is_visible()),
            Err(_) => (Transform3D::IDENTITY, true),
        };
        if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
            self.parts.extend(Part::new(&instance, transform).filter(|_| is_shown));
        }
        // By name, because an export template may lack the physics classes.
        let is_static = || node.get_parent().is_some_and(|body| body.is_class("StaticBody3D"));
        if node.is_class("CollisionShape3D") && is_static() && !node.get("disabled").booleanize() {
            let shape = node.get("shape");
            if shape.booleanize() {
                self.shapes.extend([shape, transform.to_variant()]);
            }
        }
        node.get_children().iter_shared().for_each(|child| self.add(&child, transform, is_shown));
    }
}
