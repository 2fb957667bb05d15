//! Lets nodes take part in the Y-sort of a layer's tiles.
//!
//! The engine sorts a node without Y-sort as one thing at its own Y, with all its children. So the
//! tiles further down would cover those children.

use std::iter::successors;

use godot::classes::{CanvasItem, Engine, RenderingServer};
use godot::prelude::*;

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
