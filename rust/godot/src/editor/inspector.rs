//! What the inspector's buttons and pickers ask of a generator.

use godot::prelude::*;

use super::undo::Action;
use crate::backend::PaintBackend;
use crate::generator::settings::random_seed;
use crate::generator::state::{Generator, targets};
use crate::level::{Targets, libraries};

/// The New Seed button.
pub fn new_seed(generator: Gd<Node>) {
    let mut action = Action::new();
    action.set(&generator, "seed", &random_seed().to_variant());
    action.set(&generator, "seed_text", &GString::new().to_variant());
    action.commit("New Dungeon Seed", &generator);
}

/// What the brushes in the property `slot` of `theme` would be painted from, for the pickers. `theme`
/// is null for a level without one.
pub fn library_for<G: Generator>(
    this: &Gd<G>,
    theme: &Variant,
    slot: &str,
) -> Option<Gd<Resource>> {
    library_in(&targets(this)?, theme, slot)
}

/// As [`library_for`], for a node with those targets.
pub fn library_in<B: PaintBackend>(
    targets: &Targets<B>,
    theme: &Variant,
    slot: &str,
) -> Option<Gd<Resource>> {
    let theme = theme.try_to::<Option<Gd<B::Theme>>>().ok()?.unwrap_or_else(B::Theme::new_gd);
    let theme = theme.bind();
    let layer = match slot {
        "decorations" => 2,
        "door_brush" | "side_door_brush" => usize::from(B::raises_doors(&theme)),
        _ => usize::from(
            slot == "solid_brush" || slot.starts_with("wall") || slot.starts_with("edge"),
        ),
    };
    Some(libraries(targets, &theme).ok()?[layer].clone().upcast())
}
