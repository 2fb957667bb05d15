//! Adding nodes to the tree from wherever a script may call us.

use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::classes::packed_scene::GenEditState;
use godot::prelude::*;

/// The child of `parent` with that name and class, internal ones and those about to enter included.
pub fn child_named<T: Inherits<Node>>(parent: &Gd<Node>, name: &str) -> Option<Gd<T>> {
    let waiting = || {
        parent
            .has_meta(&waiting_key(name))
            .then(|| parent.get_meta(&waiting_key(name)).try_to().ok())?
    };
    parent.get_node_or_null(name).or_else(waiting)?.try_cast().ok()
}

/// Adds a child that the scene dock does not show and that is not saved.
pub fn add_internal_now(parent: &Gd<Node>, mut child: Gd<Node>, name: &str) {
    child.set_name(name);
    parent.clone().add_child_ex(&child).internal(InternalMode::FRONT).done();
}

/// As [`add_internal_now`], but waits while the parent's children get ready, when it takes no more.
pub fn add_internal(parent: &Gd<Node>, child: Gd<Node>, name: &'static str) {
    if !parent.is_inside_tree() || parent.is_node_ready() {
        return add_internal_now(parent, child, name);
    }
    let (mut parent, key) = (parent.clone(), waiting_key(name));
    parent.set_meta(&key, &child.to_variant());
    defer(move || {
        if !parent.is_instance_valid() {
            return free(child);
        }
        parent.remove_meta(&key);
        if child.is_instance_valid() {
            add_internal_now(&parent, child, name);
        }
    });
}

/// In the editor, the instance remembers its scene's values, so that a baked one saves only what
/// differs and follows later edits of that scene.
pub fn instantiate(scene: &Gd<PackedScene>) -> Option<Gd<Node>> {
    let is_editor = Engine::singleton().is_editor_hint();
    let state = if is_editor { GenEditState::INSTANCE } else { GenEditState::DISABLED };
    scene.instantiate_ex().edit_state(state).done()
}

/// Runs `work` at the end of the frame.
pub fn defer(work: impl FnOnce() + 'static) {
    let mut work = Some(work);
    Callable::from_fn("deferred", move |_| work.take().map_or((), |work| work()))
        .call_deferred(&[]);
}

/// Frees a node that never entered the tree, unless somebody has already.
pub fn free(node: Gd<Node>) {
    if node.is_instance_valid() {
        node.free();
    }
}

fn waiting_key(name: &str) -> String {
    format!("_waiting_{name}")
}
