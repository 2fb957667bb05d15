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
    /// An edit may have cut the way to the exit, so no path is waited for.
    is_edited: Cell<bool>,
}

impl Settling {
    pub fn new(has_own_navigation: bool) -> Self {
        let probe =
            if has_own_navigation { NavigationProbe::Wanted } else { NavigationProbe::Done };
        Self {
            in_tree_since: Cell::new(None),
            probe: Cell::new(probe),
            is_edited: Cell::new(false),
        }
    }

    /// A probe then tells when the engine has the navigation. Only the first edit counts, so that a
    /// game that digs in every frame still gets its level.
    pub fn note_edit(&self, has_navigation: bool) {
        if !self.is_edited.replace(true) && has_navigation {
            self.probe.replace(NavigationProbe::Wanted).remove();
        }
    }

    /// Whether the last call of [`Self::is_over`] found the level in the tree.
    pub fn has_begun(&self) -> bool {
        self.in_tree_since.get().is_some()
    }

    /// Call it once a frame. `has_old_mesh` says that `region` does not show an edit yet.
    pub fn is_over<B: Backend>(
        &self,
        ground: &Gd<B::Layer>,
        map: &Map,
        region: Option<Gd<Node>>,
        has_old_mesh: bool,
    ) -> bool {
        let now = Engine::singleton().get_physics_frames();
        let is_in_tree = ground.upcast_ref::<Node>().is_inside_tree();
        self.in_tree_since.set(is_in_tree.then(|| self.in_tree_since.get().unwrap_or(now)));
        let waited = self.in_tree_since.get().map_or(0, |since| now - since);
        let is_over = match self.probe.get() {
            _ if waited < MIN_FRAMES => false,
            _ if waited > MAX_FRAMES => true,
            _ if has_old_mesh => false,
            NavigationProbe::Done => self.is_edited.get() || B::answers(ground, map, region),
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
