//! Makes the items of a MeshLibrary from scenes.

use dungeon_core::importer::{Doorway, examine_doorway, is_doorway_name};
use dungeon_core::{Result, refuse};
use godot::classes::{ClassDb, ConcavePolygonShape3D, Mesh, MeshLibrary};
use godot::prelude::*;

use super::merge::merge;
use super::model::{Model, Part};
use crate::util::{log, tree};

/// A GridMap stores an item's id in 16 bits.
const MAX_ITEMS: usize = 65_536;

pub fn make(scenes: &AnyArray) -> Result<Gd<MeshLibrary>> {
    if !(1..=MAX_ITEMS).contains(&scenes.len()) {
        refuse!("scenes has {} elements. Pass 1 to {MAX_ITEMS} loaded model files.", scenes.len());
    }
    let read = |(index, scene)| {
        Item::read(&scene, false).map_err(|error| error.within(format!("scenes[{index}]")))
    };
    let items: Vec<_> = scenes.iter_shared().enumerate().map(read).collect::<Result<_>>()?;
    let mut library = MeshLibrary::new_gd();
    for (id, item) in (0..).zip(items) {
        library.create_item(id);
        library.set_item_name(id, &item.name);
        library.set_item_mesh(id, &item.mesh);
        if !item.shapes.is_empty() {
            library.set_item_shapes(id, &item.shapes);
        }
        item.warning.into_iter().for_each(log::warning);
    }
    Ok(library)
}

pub struct Item {
    name: String,
    pub mesh: Gd<Mesh>,
    pub shapes: VarArray,
    pub warning: Option<String>,
}

impl Item {
    /// With `is_door`, the model is kept passable whatever its name.
    pub fn read(scene: &Variant, is_door: bool) -> Result<Self> {
        let Ok(scene) = scene.try_to::<Gd<PackedScene>>() else {
            refuse!("{scene} is not a PackedScene. Pass what load() gives for a model's file.");
        };
        let path = scene.get_path();
        let Some(root) = scene.can_instantiate().then(|| tree::instantiate(&scene)).flatten()
        else {
            refuse!("the scene \"{path}\" is empty or broken. Import it again, or leave it out.");
        };
        let has_file = !path.is_empty() && !path.contains("::");
        let name =
            if has_file { path.get_file().get_basename() } else { (&root.get_name()).into() };
        let title = if has_file { path.to_string() } else { format!("The scene \"{name}\"") };
        let Model { mut parts, mut shapes } = Model::read(&root);
        root.free();
        if parts.is_empty() {
            refuse!("{title} has no mesh. Give it a visible MeshInstance3D, or leave it out.");
        }

        let name = name.to_string();
        let doorway = (is_door || is_doorway_name(&name)).then(|| examine(&parts));
        if let Some(Doorway::ShutBy(leaves)) = &doorway {
            leaves.iter().rev().for_each(|&leaf| drop(parts.remove(leaf)));
        }
        let mut warning = None;
        if doorway == Some(Doorway::Shut) {
            shapes.clear();
            warning = Some(format!(
                "{title} has no opening, so it gets no collision and players can pass. To give its frame collision, make the door a separate mesh."
            ));
        } else if shapes.is_empty() || doorway.is_some() {
            // A doorway's own shapes may cover its opening.
            shapes = triangle_shape(&parts);
        }
        let mesh = merge(&parts).map_err(|error| error.within(title))?;
        Ok(Self { name, mesh, shapes, warning })
    }
}

fn examine(parts: &[Part]) -> Doorway {
    let plain = |part: &Part| {
        part.triangles().into_iter().map(|corners| corners.map(|it| it.to_array())).collect()
    };
    examine_doorway(&parts.iter().map(plain).collect::<Vec<_>>())
}

/// Empty in an export template that is built without physics.
fn triangle_shape(parts: &[Part]) -> VarArray {
    if !ClassDb::singleton().class_exists("ConcavePolygonShape3D") {
        return VarArray::new();
    }
    let mut shape = ConcavePolygonShape3D::new_gd();
    shape.set_faces(&parts.iter().flat_map(Part::triangles).flatten().collect());
    varray![&shape, Transform3D::IDENTITY]
}
