//! The resources that a piece's scene was read from, to tell whether reading it again could give
//! anything else.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;

use godot::classes::{Mesh, Script};
use godot::global::var_to_bytes;
use godot::prelude::*;

/// Metadata of [`Sources::listener`].
const HAS_CHANGED: &str = "has_changed";

/// The methods of a script that run while its scene is instantiated, besides setters.
const EARLY_METHODS: [&str; 3] = ["_init", "_notification", "_set"];

/// Keeps no resource alive.
pub struct Sources {
    /// Receives each resource's `changed`. It is an object of the engine, so no resource is left with
    /// a pointer into this library.
    listener: Gd<RefCounted>,
    /// The resources that can change in silence, each with its [`checksum`].
    checksums: Vec<(InstanceId, u64)>,
}

impl Sources {
    /// `scene`, the scenes that it instantiates, the resources of their nodes, and `more`. `None` if a
    /// script takes part in making the nodes, since it may make other nodes each time.
    pub fn of(scene: &Gd<PackedScene>, more: Vec<Gd<Resource>>) -> Option<Self> {
        let mut sources = Self { listener: RefCounted::new_gd(), checksums: Vec::new() };
        let set_changed = [HAS_CHANGED.to_variant(), true.to_variant()];
        let on_change = Callable::from_object_method(&sources.listener, "set_meta")
            .bindv(&VarArray::from(&set_changed));
        let (mut waiting, mut seen) = (more, HashSet::new());
        waiting.push(scene.clone().upcast());
        while let Some(mut resource) = waiting.pop() {
            if !seen.insert(resource.instance_id()) {
                continue;
            }
            if let Ok(scene) = resource.clone().try_cast() {
                waiting.extend(parts_of(&scene)?);
            }
            sources.checksums.extend(checksum(&resource).map(|sum| (resource.instance_id(), sum)));
            resource.connect("changed", &on_change);
        }
        Some(sources)
    }

    pub fn have_changed(&self) -> bool {
        let is_same = |&(id, sum): &(InstanceId, u64)| {
            Gd::try_from_instance_id(id).is_ok_and(|resource| checksum(&resource) == Some(sum))
        };
        self.listener.has_meta(HAS_CHANGED) || !self.checksums.iter().all(is_same)
    }
}

/// The scenes that `scene` instantiates or inherits, and the resources of its own nodes. `None` if a
/// node has a script that [`runs_early`].
fn parts_of(scene: &Gd<PackedScene>) -> Option<Vec<Gd<Resource>>> {
    let (state, mut parts) = (scene.get_state()?, Vec::new());
    for node in 0..state.get_node_count() {
        parts.extend(state.get_node_instance(node).map(Gd::upcast));
        for property in 0..state.get_node_property_count(node) {
            let value = state.get_node_property_value(node, property);
            if value.get_type() != VariantType::OBJECT {
                continue;
            }
            if let Ok(script) = value.try_to::<Gd<Script>>() {
                if runs_early(&script) {
                    return None;
                }
                parts.extend(successors(Some(script), |it| it.get_base_script()).map(Gd::upcast));
            } else if value.try_to::<Gd<PackedScene>>().is_err() {
                // A scene in a property, such as a spawner's, is not instantiated with its node.
                parts.extend(value.try_to::<Gd<Resource>>().ok());
            }
        }
    }
    Some(parts)
}

/// Whether `script` may run while its scene is instantiated. Only GDScript lists its constructor.
fn runs_early(script: &Gd<Script>) -> bool {
    let is_early = |method: VarDictionary| {
        let name = method.at("name").to_string();
        EARLY_METHODS.contains(&name.as_str()) || name.starts_with('@') && name.ends_with("_setter")
    };
    !script.is_class("GDScript") || script.get_script_method_list().iter_shared().any(is_early)
}

/// For the resources that emit no `changed` when they are packed or loaded again.
fn checksum(resource: &Gd<Resource>) -> Option<u64> {
    let contents = if resource.is_class("PackedScene") {
        resource.get("_bundled")
    } else if let Ok(script) = resource.clone().try_cast::<Script>() {
        script.get_source_code().to_variant()
    } else {
        resource.clone().try_cast::<Mesh>().ok()?.get_aabb().to_variant()
    };
    let mut hasher = DefaultHasher::new();
    // An object counts with its id.
    var_to_bytes(&contents).as_slice().hash(&mut hasher);
    Some(hasher.finish())
}
