//! What a generator does when it enters the tree and when it is ready.

use godot::classes::Engine;
use godot::prelude::*;

use crate::editor::preview;
use crate::editor::state::EditedGenerator;
use crate::generator::calls;
use crate::generator::state::targets;
use crate::level::Targets;
use crate::util::tree;

pub fn enter_tree<G: EditedGenerator>(this: &Gd<G>) {
    // A child's `_ready` may ask where a cell is, and by then the generator takes no new children.
    targets(this).iter().for_each(Targets::make_ground);
    if Engine::singleton().is_editor_hint() {
        preview::enter(this);
    }
}

/// A game starts its level after every `_ready` of the scene, so that all of them can connect.
pub fn ready<G: EditedGenerator>(this: Gd<G>) {
    if !Engine::singleton().is_editor_hint() {
        tree::defer(move || {
            if this.is_instance_valid() {
                calls::start(&this);
            }
        });
    }
}
