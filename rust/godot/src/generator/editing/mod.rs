//! What a generator does in the editor, and with what the editor baked.

pub mod bake;
pub mod baked;
pub mod gallery;
pub mod preview;
mod signature;
mod undo;

use godot::prelude::*;

use self::undo::Action;
use super::settings::random_seed;
use super::{Host, driver};
use crate::paint::Medium;

/// The New Seed button.
pub fn new_seed(generator: Gd<Node>) {
    let mut action = Action::new();
    action.set(&generator, "seed", &random_seed().to_variant());
    action.set(&generator, "seed_text", &GString::new().to_variant());
    action.commit("New Dungeon Seed", &generator);
}

/// What the brushes in the property `slot` of `theme` would be painted from, for the pickers.
pub fn library_for<H: Host>(this: &Gd<H>, theme: &Variant, slot: &str) -> Option<Gd<Resource>> {
    let theme = theme.try_to::<Gd<<H::Medium as Medium>::Theme>>().ok()?;
    let theme = theme.bind();
    let layer = match slot {
        "decorations" => 2,
        "door_brush" => usize::from(H::Medium::raises_doors(&theme)),
        _ => usize::from(slot == "solid_brush" || slot.starts_with("wall")),
    };
    Some(driver::targets(this)?.libraries(&theme).ok()?[layer].clone().upcast())
}
