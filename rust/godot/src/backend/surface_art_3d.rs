//! The built-in meshes for surfaces.

use dungeon_core::tiling::{Block, ITEMS_PER_SHEET, SurfaceArt};
use godot::classes::{ArrayMesh, BaseMaterial3D, GridMap, Mesh, MeshLibrary};
use godot::prelude::*;

use super::paint_3d::{Meshes, place_on_ground};
use super::surface_art::{SurfaceArtBackend, set_if_other};
use crate::util::floor_height::floor_height;

/// The width of a cell that the meshes are made for.
const BUILT_IN_CELL: f32 = 2.0;
/// A GridMap holds one item in a cell. In cells this low, a bridge, the water under it and the
/// collision all stand at the same height.
const CELL_HEIGHT: f32 = 0.002;

impl SurfaceArtBackend for Meshes {
    const SURFACE_ART: &str = "res://addons/dungeon_generator/art/surface_meshes.tres";
    const FITTED: &[&str] =
        &["cell_size", "cell_center_x", "cell_center_y", "cell_center_z", "cell_scale"];

    fn with_copies(
        library: &Gd<MeshLibrary>,
        _: &Gd<MeshLibrary>,
        arts: &[(SurfaceArt, Color)],
    ) -> Gd<MeshLibrary> {
        let (mut copy, items) = (library.duplicate_resource(), library.get_item_list());
        for (art, color) in arts.iter().filter(|(art, _)| art.is_copy()) {
            let id = |number: u16, shape| i32::from(number * ITEMS_PER_SHEET + shape);
            let pairs =
                (0..ITEMS_PER_SHEET).map(|it| (id(art.sheet as u16, it), id(art.number, it)));
            let mut material = None;
            for (from, to) in pairs.filter(|pair| items.contains(pair.0)) {
                copy.create_item(to);
                let mesh = library.get_item_mesh(from);
                let tinted = mesh.clone().and_then(|mesh| tinted(mesh, *color, &mut material));
                copy.set_item_mesh(to, tinted.or(mesh).as_ref());
            }
        }
        copy
    }

    fn fit(layer: &mut Gd<GridMap>, ground: &Gd<GridMap>, floor: Option<&Block>) {
        let size = ground.get_cell_size();
        set_if_other(layer, "cell_size", Vector3 { y: CELL_HEIGHT, ..size });
        set_if_other(layer, "cell_center_y", false);
        // Physics cannot scale one axis alone, so oblong cells overlap rather than leave gaps.
        set_if_other(layer, "cell_scale", size.x.max(size.z) / BUILT_IN_CELL);

        let middle = ground.map_to_local(Vector3i::ZERO);
        let top = floor.and_then(|it| floor_height(&*ground.get_mesh_library()?, it.item.into()));
        let y = top.map_or(0.0, |top| middle.y + top * ground.get_cell_scale());
        let origin = Vector3 { y, ..middle - layer.map_to_local(Vector3i::ZERO) };
        place_on_ground(layer, ground, origin);
    }
}

/// A copy of `mesh` whose first material has `color` over it. All shapes of a sheet share that
/// `material`. `None` for the mesh of a dedicated server, which has no materials.
fn tinted(
    mesh: Gd<Mesh>,
    color: Color,
    material: &mut Option<Gd<BaseMaterial3D>>,
) -> Option<Gd<Mesh>> {
    let mut mesh = mesh.try_cast::<ArrayMesh>().ok()?.duplicate_resource();
    if material.is_none() {
        let mut own = mesh.surface_get_material(0)?.try_cast::<BaseMaterial3D>().ok()?;
        own = own.duplicate_resource();
        let albedo = own.get_albedo() * color;
        own.set_albedo(albedo);
        *material = Some(own);
    }
    mesh.surface_set_material(0, material.as_ref());
    Some(mesh.upcast())
}
