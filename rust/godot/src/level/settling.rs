//! The wait until the engine answers queries about a level that has all its nodes.

use std::cell::Cell;

use dungeon_core::Map;
use godot::classes::Engine;
use godot::prelude::*;

use super::navigation_probe::NavigationProbe;
use crate::backend::Backend;

/// Shapes answer queries after a whole physics step, and the step under way may have begun before
/// the shapes were added.
const MIN_FRAMES: u64 = 2;
/// The navigation of a user's tiles may never lead to the exit, so the wait ends after this many
/// physics frames.
const MAX_FRAMES: u64 = 600;

/// The probe's entering the tree runs the game's scripts, so this changes behind `&self`.
pub struct Settling {
    /// The physics frame since which the level has been in the tree.
    in_tree_since: Cell<Option<u64>>,
    probe: Cell<NavigationProbe>,
}

impl Settling {
    pub fn new(has_own_navigation: bool) -> Self {
        let probe =
            if has_own_navigation { NavigationProbe::Wanted } else { NavigationProbe::Done };
        Self { in_tree_since: Cell::new(None), probe: Cell::new(probe) }
    }

    /// Whether the last call of [`Self::is_over`] found the level in the tree.
    pub fn has_begun(&self) -> bool {
        self.in_tree_since.get().is_some()
    }

    /// Call it once a frame.
    pub fn is_over<B: Backend>(
        &self,
        ground: &Gd<B::Layer>,
        map: &Map,
        region: Option<Gd<Node>>,
    ) -> bool {
        let now = Engine::singleton().get_physics_frames();
        let is_in_tree = ground.upcast_ref::<Node>().is_inside_tree();
        self.in_tree_since.set(is_in_tree.then(|| self.in_tree_since.get().unwrap_or(now)));
        let waited = self.in_tree_since.get().map_or(0, |since| now - since);
        let is_over = match self.probe.get() {
            _ if waited < MIN_FRAMES => false,
            _ if waited > MAX_FRAMES => true,
            NavigationProbe::Done => B::answers(ground, map, region),
            probe => {
                self.probe.set(probe.next::<B>(ground, map));
                false
            }
        };
        if is_over {
            self.stop();
            B::update_shapes(ground);
        }
        is_over
    }

    pub fn stop(&self) {
        self.probe.replace(NavigationProbe::Done).remove();
    }
}
