//! Lets nodes take part in the Y-sort of a layer's tiles.
//!
//! The engine sorts a node without Y-sort as one thing at its own Y, with all its children. So the
//! tiles further down would cover those children.

use std::iter::successors;

use godot::classes::{CanvasItem, Engine, RenderingServer};
use godot::prelude::*;

/// Metadata of a layer that a theme has sorted: the user's own values of the properties it changed.
pub const LENT: &str = "_dungeon_lent_y_sort";
const ORIGIN: &str = "y_sort_origin";
/// How far up floor tiles are sorted, in pixels. No sprite reaches that far below its own origin.
/// A much larger number would cost the tiles their exact positions.
const FLOOR_BEHIND: i32 = 1024;

/// How a theme has the tiles of a layer drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Sorting {
    /// As the user has set up the layer.
    Own,
    /// Each tile before or behind the player, by its place.
    Upright,
    /// Behind everything, while the layer's children are sorted.
    Floor,
}

/// Gives a TileMapLayer that sorting, and remembers the user's own. `Own` is safe for any node.
pub fn set_sorting(layer: &mut Gd<Node>, sorting: Sorting) {
    if sorting == Sorting::Own && !layer.has_meta(LENT) {
        return;
    }
    let [is_enabled, origin] = ["y_sort_enabled", ORIGIN].map(|name| users_value(layer, name));
    if sorting == Sorting::Own {
        forget_sorting(layer);
        layer.set("y_sort_enabled", &is_enabled);
        return layer.set(ORIGIN, &origin);
    }
    layer.set_meta(
        LENT,
        &vdict! { "y_sort_enabled" => &is_enabled, ORIGIN => &origin }.to_variant(),
    );
    let shift = if sorting == Sorting::Floor { FLOOR_BEHIND } else { 0 };
    layer.set("y_sort_enabled", &true.to_variant());
    layer.set(ORIGIN, &origin.try_to().unwrap_or(0_i32).saturating_sub(shift).to_variant());
}

/// A property of `layer` as it was before [`set_sorting`].
pub fn users_value(layer: &Node, property: &str) -> Variant {
    let lent = layer.has_meta(LENT).then(|| layer.get_meta(LENT).try_to::<VarDictionary>().ok());
    lent.flatten().and_then(|lent| lent.get(property)).unwrap_or_else(|| layer.get(property))
}

/// Makes the current values of `layer` count as the user's own.
pub fn forget_sorting(layer: &mut Gd<Node>) {
    layer.set_meta(LENT, &Variant::nil());
}

/// Keeps `floor`, a layer of a piece, as far behind as a theme keeps `ground`.
pub fn keep_behind_like(floor: &mut Gd<Node>, ground: &Node) {
    if ground.has_meta(LENT) {
        floor.set(ORIGIN, &ground.get(ORIGIN));
    }
}

pub fn is_sorted(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasItem>().is_ok_and(|item| item.is_y_sort_enabled())
}

/// Has the children of `parent` sorted with the tiles of `layer`, if `parent` is sorted with them.
pub fn sort_children_with(parent: &Gd<Node>, layer: &Gd<Node>) {
    let sorted: Vec<_> = items_from(layer).take_while(|item| item.is_y_sort_enabled()).collect();
    let Some(count) = items_from(parent).position(|item| sorted.contains(&item)) else { return };
    for mut item in items_from(parent).take(count) {
        if Engine::singleton().is_editor_hint() {
            // The property would be saved with the user's scene.
            RenderingServer::singleton()
                .canvas_item_set_sort_children_by_y(item.get_canvas_item(), true);
        } else {
            item.set_y_sort_enabled(true);
        }
    }
}

/// Turns on Y-sort for `node` and for its ancestors.
pub fn sort_up_to_root(node: &Gd<Node>) {
    items_from(node).for_each(|mut item| item.set_y_sort_enabled(true));
}

/// `node` and its ancestors, as long as they are drawn as parent and child.
fn items_from(node: &Gd<Node>) -> impl Iterator<Item = Gd<CanvasItem>> {
    successors(node.clone().try_cast().ok(), |item: &Gd<CanvasItem>| {
        item.get_parent()?.try_cast().ok()
    })
}
