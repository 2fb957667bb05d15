//! The game's physics bodies, such as the player, which it moves when a level begins.

use std::cell::OnceCell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use crate::backend::PhysicsBackend;
use crate::util::tree;

/// Without this, a new exit that lies where the player stood would report the player.
#[derive(Default)]
pub struct Bodies {
    /// Found once for a level, since that visits every node of the game.
    found: OnceCell<Rc<[InstanceId]>>,
}

impl Bodies {
    /// Has the physics server learn where the bodies are, after the calls that the game has
    /// deferred so far. No body can be changed during a physics callback.
    pub fn move_soon<B: PhysicsBackend>(&self, ground: &Gd<Node>) {
        if !ground.is_inside_tree() || Engine::singleton().is_editor_hint() {
            return;
        }
        let find = || {
            let all = tree::top(ground).find_children_ex("*").type_(B::BODY).owned(false).done();
            all.iter_shared().map(|body| body.instance_id()).collect()
        };
        let found = self.found.get_or_init(find).clone();
        tree::defer(move || {
            let bodies = found.iter().filter_map(|&id| tree::node_with_id(id));
            bodies.filter(|body| body.is_inside_tree()).for_each(B::move_body_now);
        });
    }
}
