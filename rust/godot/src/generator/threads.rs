//! Refuses calls that would change the scene tree from a thread.

use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::state::Generator;
use crate::util::tree;

/// For a `method` that changes the level. A generator that only makes maps changes no node.
pub fn check_level(this: &Gd<impl Generator>, method: &str) -> Result<()> {
    if tree::is_main_thread() {
        return Ok(());
    }
    // The call itself reports settings that cannot be read.
    let Ok(Some(output)) = this.bind().output_settings() else { return Ok(()) };
    let layers = output.targets.given().map(|layer| layer.clone().upcast());
    let nodes = [output.targets.host.clone(), output.spawn_parent.clone()];
    layers.chain(nodes).try_for_each(|node| check_node(&node, method))
}

pub fn check_node(node: &Node, method: &str) -> Result<()> {
    if node.is_inside_tree() && !tree::is_main_thread() {
        refuse!(
            "{method}() was called from a thread, but only the main thread may change nodes that \
             are in the scene tree. Call generate_async() from the main thread instead: it makes \
             the map on a thread of its own."
        );
    }
    Ok(())
}
