//! Joins the parts of a model into the one mesh that an item of a MeshLibrary has.

use dungeon_core::{Result, refuse};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, Mesh, SurfaceTool};
use godot::obj::IndexEnum;
use godot::prelude::*;

use super::model::Part;

/// Godot's limit for one mesh.
const MAX_SURFACES: usize = 256;

/// Surfaces become one if they have the same material and the same kinds of array.
type Kind = (Option<Gd<Material>>, Vec<bool>);

pub fn merge(parts: &[Part]) -> Result<Gd<Mesh>> {
    // The mesh itself keeps the levels of detail that Godot made for it.
    if let [part] = parts
        && part.transform == Transform3D::IDENTITY
        && part.surfaces.iter().all(|(index, it)| *it == part.mesh.surface_get_material(*index))
    {
        return Ok(part.mesh.clone());
    }
    let mut groups: Vec<(Kind, Gd<SurfaceTool>)> = Vec::new();
    for part in parts {
        for (surface, material) in &part.surfaces {
            let arrays = placed_arrays(part, *surface);
            let kind = (material.clone(), arrays.iter_shared().map(|it| it.is_nil()).collect());
            let index = groups.iter().position(|group| group.0 == kind).unwrap_or_else(|| {
                groups.push((kind, SurfaceTool::new_gd()));
                groups.len() - 1
            });
            if index == MAX_SURFACES {
                refuse!("it has more than {MAX_SURFACES} materials. Let its meshes share some.");
            }
            let mut placed = ArrayMesh::new_gd();
            placed.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            groups[index].1.append_from(&placed, 0, Transform3D::IDENTITY);
        }
    }
    let mesh = ArrayMesh::new_gd();
    for ((material, _), mut tool) in groups {
        tool.set_material(material.as_ref());
        tool.commit_ex().existing(&mesh).done();
    }
    Ok(mesh.upcast())
}

/// A surface where the part's transform puts it, with indexes and without bones. `SurfaceTool` could
/// apply the transform, but it bends the normals of a stretched mesh and turns a mirrored one
/// inside out.
fn placed_arrays(part: &Part, surface: i32) -> VarArray {
    let original = part.mesh.surface_get_arrays(surface);
    let get = |kind: ArrayType| original.get(kind.to_index()).unwrap_or_default();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    let mut set = |kind: ArrayType, array: Variant| arrays.set(kind.to_index(), &array);
    let moved = |kind, change: &dyn Fn(Vector3) -> Vector3| {
        let vectors = get(kind).try_to::<PackedVector3Array>().ok()?;
        Some(vectors.as_slice().iter().map(|&it| change(it)).collect::<PackedVector3Array>())
    };
    let (basis, is_mirrored) = (part.transform.basis, part.is_mirrored());

    let vertices = moved(ArrayType::VERTEX, &|vertex| part.transform * vertex).unwrap_or_default();
    set(ArrayType::VERTEX, vertices.to_variant());
    let for_normals = basis.inverse().transposed();
    if let Some(normals) = moved(ArrayType::NORMAL, &|it| (for_normals * it).normalized_or_zero()) {
        set(ArrayType::NORMAL, normals.to_variant());
    }
    if let Ok(mut tangents) = get(ArrayType::TANGENT).try_to::<PackedFloat32Array>() {
        for tangent in tangents.as_mut_slice().as_chunks_mut().0 {
            let [x, y, z, side] = *tangent;
            let Vector3 { x, y, z } = (basis * Vector3::new(x, y, z)).normalized_or_zero();
            *tangent = [x, y, z, if is_mirrored { -side } else { side }];
        }
        set(ArrayType::TANGENT, tangents.to_variant());
    }
    for kind in [ArrayType::COLOR, ArrayType::TEX_UV, ArrayType::TEX_UV2] {
        set(kind, get(kind));
    }
    let indexes = get(ArrayType::INDEX).try_to::<PackedInt32Array>().ok();
    let mut indexes = indexes.unwrap_or_else(|| (0..vertices.len() as i32).collect());
    if is_mirrored {
        indexes.as_mut_slice().chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
    }
    set(ArrayType::INDEX, indexes.to_variant());
    arrays
}
