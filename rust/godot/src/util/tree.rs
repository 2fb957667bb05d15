//! Finding, adding and freeing nodes, from wherever a script may call us.

use godot::classes::node::InternalMode;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Engine, Os};
use godot::prelude::*;

const FRAME: &str = "process_frame";

/// The node with that id, unless it was freed.
pub fn node_with_id(id: InstanceId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(id).ok()
}

/// Whether the node with that id is freed, or will be at the end of the frame.
pub fn is_gone(id: InstanceId) -> bool {
    node_with_id(id).is_none_or(|node| node.is_queued_for_deletion())
}

pub fn is_main_thread() -> bool {
    let os = Os::singleton();
    os.get_thread_caller_id() == os.get_main_thread_id()
}

/// The topmost ancestor of `node`, which may be `node` itself.
pub fn top(node: &Gd<Node>) -> Gd<Node> {
    node.get_parent().map_or(node.clone(), |parent| top(&parent))
}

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
pub fn add_internal(parent: &Gd<Node>, child: Gd<Node>, name: &str) {
    if !parent.is_inside_tree() || parent.is_node_ready() {
        return add_internal_now(parent, child, name);
    }
    let (mut parent, key, name) = (parent.clone(), waiting_key(name), name.to_owned());
    parent.set_meta(&key, &child.to_variant());
    defer(move || {
        if !parent.is_instance_valid() {
            return free(child);
        }
        parent.remove_meta(&key);
        if child.is_instance_valid() {
            add_internal_now(&parent, child, &name);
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

/// Has `method` called at the start of each frame, also in a paused game and outside the tree.
pub fn call_every_frame(method: &Callable) {
    if !connect_to_frames(method) {
        // The `_init` of the main loop's own script runs before the engine knows that loop.
        let method = method.clone();
        defer(move || {
            if method.is_valid() {
                connect_to_frames(&method);
            }
        });
    }
}

/// Undoes [`call_every_frame`].
pub fn stop_calling(method: &Callable) {
    if let Some(mut tree) = scene_tree().filter(|tree| tree.is_connected(FRAME, method)) {
        tree.disconnect(FRAME, method);
    }
}

/// Frees a node that never entered the tree, unless somebody has already.
pub fn free(node: Gd<Node>) {
    if node.is_instance_valid() {
        node.free();
    }
}

/// Returns false if there is no scene tree.
fn connect_to_frames(method: &Callable) -> bool {
    let Some(mut tree) = scene_tree() else { return false };
    if !tree.is_connected(FRAME, method) {
        tree.connect(FRAME, method);
    }
    true
}

fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn waiting_key(name: &str) -> String {
    format!("_waiting_{name}")
}
