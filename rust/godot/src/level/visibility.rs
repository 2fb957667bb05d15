//! Shows some storeys of a level, and hides the others.

use dungeon_core::Map;
use dungeon_core::map::Stack;
use godot::prelude::*;

use crate::backend::{Backend, storey_ground};
use crate::resources::map::DungeonMapSpawn;

/// Metadata with which a 2D game moves a spawn to another storey. At -1, it is on the visible one.
const STOREY_META: &str = "dungeon_storey";

/// It needs only the nodes of a level, so it serves a baked level too.
pub struct StoreyView<'a, B: Backend> {
    ground: Gd<B::Layer>,
    map: &'a Map,
    stack: &'a Stack,
    /// The storey that is looked at.
    pub storey: usize,
}

impl<'a, B: Backend> StoreyView<'a, B> {
    /// `visible_storey` is the generator's. `None` for a flat map.
    pub fn new(ground: Gd<B::Layer>, map: &'a Map, visible_storey: i64) -> Option<Self> {
        let stack = map.stack()?;
        let given = usize::try_from(visible_storey).map(|it| it.min(stack.storey_count - 1));
        let storey = given.unwrap_or_else(|_| B::default_storey(stack));
        Some(Self { ground, map, stack, storey })
    }

    /// The layers of each storey, with the pieces and the decoration in them.
    pub fn show_grounds(&self) {
        // Changing a node runs the game's scripts, which may free any other.
        for storey in (0..self.stack.storey_count).take_while(|_| self.ground.is_instance_valid()) {
            if let Some(ground) = storey_ground(&self.ground, storey) {
                B::set_shown(ground.upcast(), B::is_shown(self.stack, storey, self.storey));
            }
        }
    }

    pub fn spawn_count(&self) -> usize {
        self.map.spawns().len()
    }

    pub fn show_spawn(&self, node: Gd<Node>) {
        if !self.ground.is_instance_valid() {
            return;
        }
        let given =
            node.has_meta(STOREY_META).then(|| node.get_meta(STOREY_META).try_to::<i64>().ok());
        let own = || {
            let storey =
                given.flatten().or_else(|| Some(DungeonMapSpawn::of(&node)?.bind().storey))?;
            Some(usize::try_from(storey).unwrap_or(self.storey))
        };
        if let Some(storey) = B::storey_of_node(&self.ground, self.map, &node).or_else(own) {
            B::set_shown(node, B::is_shown(self.stack, storey, self.storey));
        }
    }
}
