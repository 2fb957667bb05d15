//! Changes the properties of a node while its storey is hidden, and restores them afterwards.

use godot::prelude::*;

/// Metadata of a hidden node: its own values of the properties that were changed. A baked scene saves it.
const OWN_VALUES: &str = "_dungeon_hidden";

fn own_values(node: &Node) -> Option<VarDictionary> {
    node.has_meta(OWN_VALUES).then(|| node.get_meta(OWN_VALUES).try_to().ok())?
}

pub fn is_hidden(node: &Node) -> bool {
    node.has_meta(OWN_VALUES)
}

/// Gives `property` that value until [`restore`] is called.
pub fn set(node: &mut Node, property: &str, value: impl ToGodot) {
    let (mut own, old) = (own_values(node).unwrap_or_default(), node.get(property));
    if !own.contains_key(property) {
        own.set(property, &old);
        node.set_meta(OWN_VALUES, &own.to_variant());
    }
    if old != value.to_variant() {
        node.set(property, &value.to_variant());
    }
}

/// The value that `property` gets back, if [`set`] has changed it.
pub fn own_value(node: &Node, property: &str) -> Option<Variant> {
    own_values(node)?.get(property)
}

pub fn restore(node: &mut Gd<Node>) {
    let Some(own) = own_values(node) else { return };
    node.remove_meta(OWN_VALUES);
    for (property, value) in own.iter_shared() {
        // A handler of a change may have freed the node.
        if node.is_instance_valid() {
            node.set(&property.stringify().to_string(), &value);
        }
    }
}
