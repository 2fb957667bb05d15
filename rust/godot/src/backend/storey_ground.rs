//! Finds the layer that holds the floor of a storey.
//!
//! A level with storeys leaves its targets empty. Each storey has a ground of its own, as a child of
//! the level's ground, so that it can be hidden without touching any node of the user's.

use godot::prelude::*;

use crate::util::tree;

const NAME: &str = "DungeonStorey";

pub fn storey_name(storey: usize) -> String {
    format!("{NAME}{storey}")
}

/// The ground of `storey`, below the `ground` of its level.
pub fn storey_ground<L: Inherits<Node>>(ground: &Gd<L>, storey: usize) -> Option<Gd<L>> {
    tree::child_named(&ground.clone().upcast(), &storey_name(storey))
}

/// Whether `path` ends in the name of a storey's ground.
pub fn is_storey_path(path: &NodePath) -> bool {
    path.to_string().rsplit('/').next().is_some_and(|name| name.starts_with(NAME))
}
