//! A hash of everything that a preview depends on.
//!
//! Reading the properties a few times a second notices every edit, from the inspector, from undo or
//! from a script, however deep the resource lies, and no property needs a setter for it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use godot::classes::ClassDb;
use godot::obj::EngineBitfield;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// The generator's properties that change no preview.
const IGNORED: [&str; 11] = [
    "start",
    "follow",
    "origin_shift_distance",
    "visible_storey",
    "use_thread",
    "frame_budget_ms",
    "overlays",
    "playback",
    "generate_on_ready",
    "use_random_seed",
    "auto_camera",
];

#[derive(Default)]
pub struct SettingsHasher {
    /// The stored properties of each of our classes.
    properties: HashMap<String, Vec<StringName>>,
    /// The objects that are being read. The property of a script may lead back to one.
    open: Vec<InstanceId>,
}

impl SettingsHasher {
    /// The engine's own resources are too large to read, so their `changed` signal is connected to
    /// `on_change` instead.
    pub fn hash(&mut self, generator: &Gd<Node>, extras: &[Variant], on_change: &Callable) -> u64 {
        let mut hash = DefaultHasher::new();
        self.object(generator.upcast_ref(), &mut hash, on_change);
        extras.iter().for_each(|value| self.value(value, &mut hash, on_change));
        hash.finish()
    }

    fn object(&mut self, object: &Object, hash: &mut DefaultHasher, on_change: &Callable) {
        let names = self
            .properties
            .entry(object.get_class().to_string())
            .or_insert_with_key(|class| properties_of(class))
            .clone();
        names.iter().for_each(|name| self.value(&object.get(name), hash, on_change));
    }

    fn value(&mut self, value: &Variant, hash: &mut DefaultHasher, on_change: &Callable) {
        if let Ok(array) = value.try_to::<godot::builtin::AnyArray>() {
            array.len().hash(hash);
            return array.iter_shared().for_each(|element| self.value(&element, hash, on_change));
        }
        if let Ok(dictionary) = value.try_to::<godot::builtin::AnyDictionary>() {
            let parts = dictionary.iter_shared().flat_map(<[Variant; 2]>::from);
            return parts.for_each(|part| self.value(&part, hash, on_change));
        }
        value.hash_u32().hash(hash);
        let Ok(mut resource) = value.try_to::<Gd<Resource>>() else { return };
        if self.open.contains(&resource.instance_id()) {
            return;
        }
        self.open.push(resource.instance_id());
        self.script(&resource, hash, on_change);
        let class = resource.get_class();
        if class.begins_with("Dungeon") && class != "DungeonMap" {
            self.object(resource.upcast_ref(), hash, on_change);
        } else if !resource.is_connected("changed", on_change) {
            resource.connect("changed", on_change);
        }
        self.open.pop();
    }

    /// The source and the exported properties of a resource's script.
    fn script(&mut self, resource: &Resource, hash: &mut DefaultHasher, on_change: &Callable) {
        let Some(script) = resource.get_script() else { return };
        (script.instance_id(), script.is_tool(), script.get_source_code().hash_u32()).hash(hash);
        let exported =
            PropertyUsageFlags::SCRIPT_VARIABLE.ord() | PropertyUsageFlags::STORAGE.ord();
        for info in resource.get_property_list().iter_shared() {
            if info.at("usage").to::<i64>() as u64 & exported == exported {
                let name = StringName::from(&info.at("name").stringify());
                self.value(&resource.get(&name), hash, on_change);
            }
        }
    }
}

fn properties_of(class: &str) -> Vec<StringName> {
    let list = ClassDb::singleton().class_get_property_list_ex(class).no_inheritance(true).done();
    let holds_data = |info: &VarDictionary| {
        ![VariantType::NIL, VariantType::CALLABLE]
            .contains(&VariantType::from_ord(info.at("type").to()))
    };
    let names = list.iter_shared().filter(holds_data).map(|info| info.at("name").stringify());
    names
        .filter(|name| IGNORED.iter().all(|ignored| name != ignored))
        .map(|name| StringName::from(&name))
        .collect()
}
