//! The triangles of a MeshLibrary's items, for measuring.

use dungeon_core::tiling::MeshShape;
use godot::classes::{ConcavePolygonShape3D, MeshLibrary, PlaceholderMesh, Shape3D};
use godot::prelude::*;

/// Counter-clockwise as seen from above, and without rounding errors.
pub fn rotation(quarter_turns: u8) -> Transform3D {
    let turn = Basis::from_cols(Vector3::FORWARD, Vector3::UP, Vector3::RIGHT);
    Transform3D::new((0..quarter_turns).fold(Basis::IDENTITY, |all, _| all * turn), Vector3::ZERO)
}

/// What one sees of an item after some quarter turns.
pub fn visible(library: &MeshLibrary, item: u16, quarter_turns: u8) -> MeshShape {
    let transform = rotation(quarter_turns) * library.get_item_mesh_transform(item.into());
    match library.get_item_mesh(item.into()).map(Gd::try_cast::<PlaceholderMesh>) {
        Some(Err(mesh)) => of_faces(&mesh.get_faces(), transform),
        // A dedicated server's export keeps only the bounds of a mesh, and the shapes.
        Some(Ok(stripped)) if shapes(library, item).is_empty() => {
            of_bounds(transform * stripped.get_aabb())
        }
        _ => collision(library, item, quarter_turns),
    }
}

/// What a body meets of an item after some quarter turns. A shape in one piece counts as its bounds.
pub fn collision(library: &MeshLibrary, item: u16, quarter_turns: u8) -> MeshShape {
    let of_shape = |(shape, transform): (Gd<Shape3D>, Transform3D)| {
        let transform = rotation(quarter_turns) * transform;
        match shape.try_cast::<ConcavePolygonShape3D>() {
            Ok(concave) => of_faces(&concave.get_faces(), transform).0,
            Err(shape) => of_bounds(transform * bounds(&shape)).0,
        }
    };
    MeshShape(shapes(library, item).into_iter().flat_map(of_shape).collect())
}

pub fn shapes(library: &MeshLibrary, item: u16) -> Vec<(Gd<Shape3D>, Transform3D)> {
    // An export template may be built without physics.
    if !library.has_method("get_item_shapes") {
        return Vec::new();
    }
    let list: Vec<_> = library.get_item_shapes(item.into()).iter_shared().collect();
    let pair = |[shape, at]: &[Variant; 2]| Some((shape.try_to().ok()?, at.try_to().ok()?));
    list.as_chunks().0.iter().filter_map(pair).collect()
}

pub fn bounds(shape: &Gd<Shape3D>) -> Aabb {
    shape.get_debug_mesh().map(|outline| outline.get_aabb()).unwrap_or_default()
}

fn of_faces(faces: &PackedVector3Array, transform: Transform3D) -> MeshShape {
    let place = |corners: &[Vector3; 3]| corners.map(|corner| (transform * corner).to_array());
    MeshShape(faces.as_slice().as_chunks().0.iter().map(place).collect())
}

fn of_bounds(bounds: Aabb) -> MeshShape {
    MeshShape::of_box([bounds.position.to_array(), bounds.end().to_array()])
}
