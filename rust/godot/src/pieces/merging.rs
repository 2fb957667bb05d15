//! Whether the cells of a piece's layer would lose anything in one of the generator's targets.

use std::iter::successors;

use godot::classes::ClassDb;
use godot::prelude::*;

use crate::backend::PieceBackend;

/// Whether `layer` gives its cells no script and no look of their own.
pub fn is_plain<B: PieceBackend>(layer: &Node) -> bool {
    layer.get_script().is_none() && B::STYLE.iter().all(|name| is_default(layer, name))
}

/// Whether `target` has the groups and the settings that `layer` has in its scene.
pub fn fits<B: PieceBackend>(layer: &Node, target: &Node) -> bool {
    let is_shared = |name: &&str| is_default(layer, name) || layer.get(*name) == target.get(*name);
    let passes_nothing_on =
        |node: Gd<Node>| B::INHERITED_STYLE.iter().all(|name| is_default(&node, name));
    B::SHARED_STYLE.iter().all(is_shared)
        && groups_of(layer).all(|group| target.is_in_group(&group))
        && successors(layer.get_parent(), |node| node.get_parent()).all(passes_nothing_on)
}

/// All that [`fits`] asks of `target`.
pub fn target_settings<B: PieceBackend>(target: &Node) -> Vec<Variant> {
    let style = B::SHARED_STYLE.iter().map(|name| target.get(*name));
    style.chain(groups_of(target).map(|group| group.to_variant())).collect()
}

/// Without the engine's own groups, which begin with an underscore.
fn groups_of(node: &Node) -> impl Iterator<Item = StringName> {
    let groups: Vec<_> = node.get_groups().iter_shared().collect();
    groups.into_iter().filter(|group| !group.begins_with("_"))
}

fn is_default(node: &Node, property: &str) -> bool {
    let class = StringName::from(&node.get_class());
    node.get(property) == ClassDb::singleton().class_get_property_default_value(&class, property)
}
