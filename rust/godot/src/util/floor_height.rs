//! The height at which one stands on an item of a MeshLibrary.

use godot::classes::{ConcavePolygonShape3D, MeshLibrary, PlaceholderMesh, Shape3D};
use godot::prelude::*;

/// How far above its origin one stands on an item: the lowest face at its middle that looks up.
/// Its bounds would not do, as a floor may carry walls or a ceiling.
pub fn floor_height(library: &MeshLibrary, item: i32) -> Option<f32> {
    library.get_item_list().contains(item).then_some(())?;
    let transform = library.get_item_mesh_transform(item);
    match library.get_item_mesh(item).map(Gd::try_cast::<PlaceholderMesh>) {
        Some(Err(mesh)) => lowest_face(&mesh.get_faces(), transform),
        // A dedicated server's export keeps only the bounds of a mesh, and the shapes.
        Some(Ok(stripped)) => lowest_shape(library, item).or_else(|| {
            let bounds = transform * stripped.get_aabb();
            top_at_middle(bounds).filter(|_| bounds.size.y < bounds.size.x.min(bounds.size.z) / 2.0)
        }),
        None => lowest_shape(library, item),
    }
}

fn lowest_shape(library: &MeshLibrary, item: i32) -> Option<f32> {
    let height = |[shape, transform]: &[Variant; 2]| {
        let (shape, transform): (Gd<Shape3D>, _) = (shape.try_to().ok()?, transform.try_to().ok()?);
        match shape.try_cast::<ConcavePolygonShape3D>() {
            Ok(concave) => lowest_face(&concave.get_faces(), transform),
            // Every other shape is in one piece, and its outline gives its bounds.
            Err(shape) => top_at_middle(transform * shape.get_debug_mesh()?.get_aabb()),
        }
    };
    let shapes_and_transforms: Vec<_> = library.get_item_shapes(item).iter_shared().collect();
    shapes_and_transforms.as_chunks().0.iter().filter_map(height).min_by(f32::total_cmp)
}

fn top_at_middle(bounds: Aabb) -> Option<f32> {
    let (from, to) = (bounds.position, bounds.end());
    ((from.x..=to.x).contains(&0.0) && (from.z..=to.z).contains(&0.0)).then_some(to.y)
}

fn lowest_face(faces: &PackedVector3Array, transform: Transform3D) -> Option<f32> {
    let height_at_middle = |corners: &[Vector3; 3]| {
        let [a, b, c] = corners.map(|corner| transform * corner);
        // Each corner's share of the middle. Front faces are clockwise, so all are positive for a
        // face that looks up and covers it.
        let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| from.x * to.z - from.z * to.x);
        let sum: f32 = shares.iter().sum();
        (sum > 1e-9 && shares.iter().all(|&share| share >= -1e-6))
            .then(|| (shares[0] * a.y + shares[1] * b.y + shares[2] * c.y) / sum)
    };
    faces.as_slice().as_chunks().0.iter().filter_map(height_at_middle).min_by(f32::total_cmp)
}
