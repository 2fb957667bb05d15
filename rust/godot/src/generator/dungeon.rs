//! A map together with the level that shows it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use dungeon_core::Request;
use dungeon_core::map::EditedMap;
use godot::prelude::*;

use super::machine::HasLevel;
use crate::backend::Backend;
use crate::level::{BuildResult, Level, OldNodes, Output};
use crate::resources::map::DungeonMap;

/// The map and the state of its spawns are one value, so they always describe the same level.
pub struct Dungeon<B: Backend> {
    /// An edit replaces it.
    pub(super) map: RefCell<Gd<DungeonMap>>,
    /// What made the map, if this generator made it. Playback runs it again.
    pub request: Option<Request>,
    /// What the painting and the navigation mesh fell short of.
    pub warnings: Vec<String>,
    pub level: Option<Level<B>>,
    /// Whether its pieces and spawns are nodes of the saved scene.
    pub is_baked: bool,
    /// Set when the dungeon is stopped.
    pub old_nodes: OnceCell<OldNodes>,
}

impl<B: Backend> Dungeon<B> {
    /// `map` is the resource of the result's map, if that map has one already.
    pub fn new(
        output: Option<Output<B>>,
        mut result: BuildResult<B>,
        map: Option<Gd<DungeonMap>>,
        skipped_spawns: &[usize],
    ) -> Self {
        let warnings = std::mem::take(&mut result.warnings);
        Self {
            map: map
                .unwrap_or_else(|| DungeonMap::wrap(result.map.clone(), warnings.clone()))
                .into(),
            request: result.request.take(),
            warnings,
            level: output.map(|output| Level::new(output, result, skipped_spawns)),
            is_baked: false,
            old_nodes: OnceCell::new(),
        }
    }

    /// A level that is saved with the scene, before a game starts it.
    pub fn baked(map: Gd<DungeonMap>) -> Self {
        let (warnings, old_nodes) = (Vec::new(), OnceCell::new());
        Self { map: map.into(), request: None, warnings, level: None, is_baked: true, old_nodes }
    }

    pub fn map(&self) -> Gd<DungeonMap> {
        self.map.borrow().clone()
    }

    pub fn core_map(&self) -> EditedMap {
        self.map.borrow().bind().map.clone()
    }

    pub fn spawn_count(&self) -> usize {
        self.core_map().original().spawns().len()
    }

    pub fn has_baked_nodes(&self) -> bool {
        self.is_baked && self.old_nodes.get().is_none()
    }
}

impl<B: Backend> HasLevel for Rc<Dungeon<B>> {
    fn has_level(&self) -> bool {
        self.level.is_some()
    }
}
