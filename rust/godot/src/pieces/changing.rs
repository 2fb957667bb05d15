//! Changes a placed piece after an edit beside it, and keeps its nodes.

use dungeon_core::tiling::KeptCells;
use godot::prelude::*;

use super::placed_marker;
use super::scenes::PieceScene;
use crate::backend::{Content, PieceBackend};
use crate::util::tree;

/// `root` is an instance of `piece_scene` that shows `old`.
pub fn change<B: PieceBackend>(
    root: &Gd<Node>,
    piece_scene: &PieceScene,
    [old, new]: [&KeptCells<Content<B>>; 2],
) {
    for (path, (old, new)) in
        piece_scene.parts.layers.iter().zip(old.layers.iter().zip(&new.layers))
    {
        let Some(mut layer) = root.try_get_node_as::<B::Layer>(path).filter(|_| old != new) else {
            continue;
        };
        let [gone, added] = [(old, new), (new, old)].map(|(own, other)| {
            own.iter().filter(|it| !other.contains(it)).cloned().collect::<Vec<_>>()
        });
        B::erase_piece_cells(&mut layer, &gone);
        B::add_piece_cells(&mut layer, &added);
    }
    for (path, connector) in &piece_scene.parts.markers {
        let is_open = |kept: &KeptCells<_>| kept.open_connectors.get((*connector)?).copied();
        let marker = root.get_node_or_null(path).filter(|_| is_open(old) != is_open(new));
        if let Some((marker, is_open)) = marker.zip(is_open(new)) {
            let (scene, path) = (piece_scene.scene.clone(), path.clone());
            // The edit may come from a physics callback, in which no body can enter the tree.
            tree::defer(move || switch(marker, is_open, &scene, &path));
        }
    }
}

/// A placed marker has only the child that it needs, so the other comes from a new instance.
fn switch(mut marker: Gd<Node>, is_open: bool, scene: &Gd<PackedScene>, path: &NodePath) {
    let Some(source) = marker.is_instance_valid().then(|| scene.instantiate()).flatten() else {
        return;
    };
    if marker.is_instance_valid() {
        placed_marker::set_placed(&mut marker, is_open);
    }
    let name = placed_marker::child_name(is_open);
    let child = source.get_node_or_null(path).and_then(|own| own.get_node_or_null(name));
    if let Some(child) = child.filter(|_| marker.is_instance_valid() && !marker.has_node(name)) {
        // An owner that stays behind would be reported as inconsistent.
        let all = child.find_children_ex("*").owned(false).done();
        for mut node in all.iter_shared().chain([child.clone()]) {
            if node.get_owner().is_some_and(|owner| owner == source) {
                node.set_owner(Gd::null_arg());
            }
        }
        child.get_parent().iter_mut().for_each(|parent| parent.remove_child(&child));
        marker.add_child(&child);
    }
    source.free();
}
