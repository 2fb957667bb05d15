//! Asks a generator through its public methods, so that any class that has them will do.

use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::resources::map::DungeonMap;

pub fn map_of(generator: &mut Gd<Node>) -> Result<Option<Gd<DungeonMap>>> {
    if !generator.has_method("get_map") {
        refuse!(
            "generator is a {}, which makes no maps. Set it to a DungeonGenerator2D or 3D.",
            generator.get_class()
        );
    }
    Ok(generator.call("get_map", &[]).try_to().ok())
}
