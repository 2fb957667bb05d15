//! What a generator does in the editor, and with what the editor baked.

pub mod bake;
pub mod baked;
pub mod preview;
mod signature;
mod undo;

use godot::prelude::*;

use self::undo::Action;
use super::settings::random_seed;

/// The New Seed button.
pub fn new_seed(generator: Gd<Node>) {
    let mut action = Action::new();
    action.set(&generator, "seed", &random_seed().to_variant());
    action.set(&generator, "seed_text", &GString::new().to_variant());
    action.commit("New Dungeon Seed", &generator);
}
