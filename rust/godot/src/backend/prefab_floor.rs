//! The height of the floor in a piece's scene that has no GridMap.

use dungeon_core::Rect;
use dungeon_core::tiling::{Triangle, standing_heights};
use godot::classes::{
    BoxMesh, CollisionShape3D, ConcavePolygonShape3D, Mesh, MeshInstance3D, PlaceholderMesh,
};
use godot::prelude::*;

use super::piece::Heights;

/// The corners of a node's triangles, in its own space.
type FacesOf = fn(&Gd<Node3D>) -> Option<PackedVector3Array>;

/// `cell_space` leads from positions in cells to the scene's space. Collision shapes serve where no
/// mesh does, as in a dedicated server's export.
pub fn heights(root: &Gd<Node>, cell_space: Transform3D, cells: Rect) -> Heights {
    let corner = Vector3::new(cells.x as f32, 0.0, cells.y as f32);
    let to_cells = cell_space.affine_inverse().translated(-corner);
    // Of two heights for one cell, the later counts.
    let sources: [FacesOf; 2] = [shape_faces, mesh_faces];
    let measure = |faces_of| {
        let mut triangles = Vec::new();
        collect(root, to_cells, faces_of, &mut triangles);
        standing_heights(&triangles, cells.size())
    };
    let cell_height = cell_space.basis.col_b().y;
    let found = sources.into_iter().flat_map(measure);
    found.map(|(cell, height)| (cell + cells.top_left(), height * cell_height)).collect()
}

/// Nothing below a marker counts, since it comes and goes with the connector.
fn collect(node: &Gd<Node>, parent: Transform3D, faces_of: FacesOf, found: &mut Vec<Triangle>) {
    let mut transform = parent;
    if let Ok(node) = node.clone().try_cast::<Node3D>() {
        if !node.is_visible() || node.is_class("DungeonMarker3D") {
            return;
        }
        transform = parent * node.get_transform();
        let is_mirrored = transform.basis.determinant() < 0.0;
        for &[a, b, c] in faces_of(&node).unwrap_or_default().as_slice().as_chunks().0 {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            found.push(corners.map(|corner| (transform * corner).to_array()));
        }
    }
    node.get_children().iter_shared().for_each(|own| collect(&own, transform, faces_of, found));
}

fn mesh_faces(node: &Gd<Node3D>) -> Option<PackedVector3Array> {
    let mesh: Gd<Mesh> = match node.clone().try_cast::<MeshInstance3D>() {
        Ok(instance) => instance.get_mesh()?,
        Err(mut csg) => {
            if !csg.is_class("CSGShape3D") || !csg.call("is_root_shape", &[]).booleanize() {
                return None;
            }
            // Outside the tree, the engine would never build the shape.
            csg.try_call("_update_shape", &[]).ok()?;
            csg.call("bake_static_mesh", &[]).try_to().ok()?
        }
    };
    Some(mesh.try_cast::<PlaceholderMesh>().err()?.get_faces())
}

fn shape_faces(node: &Gd<Node3D>) -> Option<PackedVector3Array> {
    let is_solid = |own: &Gd<CollisionShape3D>| {
        !own.is_disabled() && own.get_parent().is_some_and(|body| body.is_class("StaticBody3D"))
    };
    let shape = node.clone().try_cast().ok().filter(is_solid)?.get_shape()?;
    match shape.try_cast::<ConcavePolygonShape3D>() {
        Ok(concave) => Some(concave.get_faces()),
        // Every other shape is in one piece, and its outline gives its bounds.
        Err(shape) => {
            let (bounds, mut block) = (shape.get_debug_mesh()?.get_aabb(), BoxMesh::new_gd());
            block.set_size(bounds.size);
            Some(block.get_faces().as_slice().iter().map(|&at| at + bounds.center()).collect())
        }
    }
}
