//! The nodes of a level that `duplicate()` copies along with their generator.
//!
//! The engine also copies a hidden property with the paths to those nodes. So the new generator
//! finds their copies, and frees them with its first level.

use std::mem::take;

use godot::classes::Engine;
use godot::prelude::*;

use super::state::{Generator, State, with_state};
use crate::backend::Backend;
use crate::level::OldNodes;
use crate::util::tree;

/// The paths from `generator` to each node that it has to free some day.
pub fn paths<B: Backend>(generator: &Gd<Node>, state: &State<B>) -> Array<NodePath> {
    // The editor would save the paths with the scene.
    if Engine::singleton().is_editor_hint() {
        return Array::new();
    }
    let ids = state.copied_nodes.iter().chain(&state.retired_nodes);
    let mut nodes: Vec<_> = ids.filter_map(|&id| tree::node_with_id(id)).collect();
    if let Some(dungeon) = state.dungeon() {
        nodes.extend(dungeon.old_nodes.get().into_iter().flat_map(OldNodes::existing));
        nodes.extend(dungeon.level.iter().flat_map(|level| level.nodes()));
    }
    let top = tree::top(generator);
    let related = nodes.iter().filter(|node| tree::top(node) == top);
    related.map(|node| generator.get_path_to(node)).collect()
}

/// A copy is not in the tree yet, so no path leads from it to a node of the original.
pub fn find(generator: &Gd<Node>, paths: &Array<NodePath>) -> Vec<InstanceId> {
    let paths = paths.iter_shared().filter(|_| !generator.is_inside_tree());
    paths.filter_map(|path| Some(generator.get_node_or_null(&path)?.instance_id())).collect()
}

pub fn free_copied(this: &Gd<impl Generator>) {
    let mut copied = OldNodes::default();
    let ids = with_state(this, |state| take(&mut state.copied_nodes));
    ids.into_iter().for_each(|id| copied.add(id, None));
    free(this, &copied);
}

/// Frees `nodes` at the end of the frame. Until then they can be copied.
pub fn free(this: &Gd<impl Generator>, nodes: &OldNodes) {
    let retired = nodes.free_all();
    if this.is_instance_valid() && !retired.is_empty() {
        with_state(this, |state| {
            state.retired_nodes.retain(|id| id.lookup_validity());
            state.retired_nodes.extend(retired);
        });
    }
}
