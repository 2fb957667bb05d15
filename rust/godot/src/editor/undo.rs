//! Changes to the edited scene that become one step of the editor's history.
//!
//! The history holds only calls of the engine's own methods, so it outlives a reload of the library.

use godot::classes::{EditorInterface, Engine};
use godot::prelude::*;

use crate::backend::PaintBackend;
use crate::level::REPLACED_LIBRARY;

struct Call {
    object: Gd<Node>,
    method: &'static str,
    arguments: Vec<Variant>,
}

fn call<const N: usize>(
    object: &Gd<Node>,
    method: &'static str,
    arguments: [&dyn ToVariant; N],
) -> Call {
    Call { object: object.clone(), method, arguments: arguments.map(ToVariant::variant).into() }
}

/// `ToGodot` for a list of mixed types.
trait ToVariant {
    fn variant(&self) -> Variant;
}

impl<T: ToGodot> ToVariant for T {
    fn variant(&self) -> Variant {
        self.to_variant()
    }
}

/// Changes that have been made, each with the calls that redo it and those that undo it.
#[derive(Default)]
pub struct Action {
    changes: Vec<(Vec<Call>, Vec<Call>)>,
    added: Vec<Gd<Node>>,
    removed: Vec<Gd<Node>>,
}

impl Action {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, node: &Gd<Node>, property: &str, value: &Variant) {
        let set = |value: &Variant| vec![call(node, "set", [&property, value])];
        self.changes.push((set(value), set(&node.get(property))));
        node.clone().set(property, value);
    }

    /// Makes `node`, which is in the tree already, part of the scene of `root`.
    pub fn add(&mut self, node: &Gd<Node>, root: &Gd<Node>) {
        own(node, root);
        self.changes.extend(add_and_remove_calls(node));
        self.added.push(node.clone());
    }

    pub fn remove(&mut self, node: &Gd<Node>) {
        if let Some(((add, remove), mut parent)) = add_and_remove_calls(node).zip(node.get_parent())
        {
            parent.remove_child(node);
            self.changes.push((remove, add));
            self.removed.push(node.clone());
        }
    }

    /// Notes what `change` does to the cells and the libraries of `layers`.
    pub fn repaint<B: PaintBackend>(&mut self, layers: &[Gd<Node>], change: impl FnOnce()) {
        let contents = || layers.iter().flat_map(contents::<B>).collect();
        let before = contents();
        change();
        self.changes.push((contents(), before));
    }

    /// Adds the step to the history of the scene that `context` is in.
    pub fn commit(self, name: &str, context: &Gd<Node>) {
        let is_editor = Engine::singleton().is_editor_hint();
        let Some(mut history) =
            is_editor.then(|| EditorInterface::singleton().get_editor_undo_redo()).flatten()
        else {
            return self.removed.into_iter().for_each(|mut node| node.queue_free());
        };
        history.create_action_ex(name).custom_context(context).done();
        for Call { object, method, arguments } in self.changes.iter().flat_map(|change| &change.0) {
            history.add_do_method(object, *method, arguments);
        }
        for Call { object, method, arguments } in
            self.changes.iter().rev().flat_map(|change| &change.1)
        {
            history.add_undo_method(object, *method, arguments);
        }
        self.added.iter().for_each(|node| history.add_do_reference(node));
        self.removed.iter().for_each(|node| history.add_undo_reference(node));
        history.commit_action_ex().execute(false).done();
    }
}

/// Gives `root` the node, and the children that no scene of their own holds.
fn own(node: &Gd<Node>, root: &Gd<Node>) {
    if node.get_owner().is_none() {
        node.clone().set_owner(root);
    }
    if node.get_scene_file_path().is_empty() {
        for mut child in node.get_children().iter_shared() {
            child.set_owner(Gd::null_arg());
            own(&child, root);
        }
    }
}

/// The calls that put `node` where it is, and those that take it away.
fn add_and_remove_calls(node: &Gd<Node>) -> Option<(Vec<Call>, Vec<Call>)> {
    let parent = node.get_parent()?;
    let mut add = vec![
        call(&parent, "add_child", [node]),
        call(&parent, "move_child", [node, &node.get_index()]),
    ];
    // A node that leaves the tree loses an owner that stays behind.
    let inside = node.find_children_ex("*").owned(true).done();
    for member in [node.clone()].into_iter().chain(inside.iter_shared()) {
        let owner = member.get_owner().filter(|owner| owner.is_ancestor_of(node));
        add.extend(owner.map(|owner| call(&member, "set_owner", [&owner])));
    }
    Some((add, vec![call(&parent, "remove_child", [node])]))
}

/// The calls that make `layer` hold what it does now.
fn contents<B: PaintBackend>(layer: &Gd<Node>) -> Vec<Call> {
    let set = |&property: &&str| call(layer, "set", [&property, &layer.get(property)]);
    let set_meta = |&name: &&str| {
        let value = if layer.has_meta(name) { layer.get_meta(name) } else { Variant::nil() };
        call(layer, "set_meta", [&name, &value])
    };
    let mut calls = vec![call(layer, "clear", [])];
    calls.extend([REPLACED_LIBRARY].iter().chain(B::REPAINTED_META).map(set_meta));
    calls.extend(B::REPAINTED.iter().chain(&[B::LIBRARY, B::CELLS]).map(set));
    calls
}
