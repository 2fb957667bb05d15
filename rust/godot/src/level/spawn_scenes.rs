//! The scene for each entry of a population.

use std::collections::HashMap;

use dungeon_core::generate::populate::Population;
use dungeon_core::map::is_default_id;
use dungeon_core::{Map, Result, refuse};
use godot::classes::ClassDb;
use godot::prelude::*;

use crate::backend::SpawnBackend;
use crate::resources::population::DungeonPopulation;

pub struct SpawnScene {
    pub scene: Option<Gd<PackedScene>>,
    pub turns_to_facing: bool,
}

/// The scenes by their entries' ids. Without a population there are none, and nothing is spawned.
pub struct SpawnScenes(Option<HashMap<String, SpawnScene>>);

impl SpawnScenes {
    pub fn new<B: SpawnBackend>(population: Option<&Gd<DungeonPopulation>>) -> Result<Self> {
        let scenes = population.map(|population| read_scenes::<B>(&population.bind()));
        Ok(Self(scenes.transpose().map_err(|error| error.within(Population::NAME))?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn of(&self, entry_id: &str) -> Option<&SpawnScene> {
        self.0.as_ref()?.get(entry_id)
    }

    /// Refuses a map that was made with other entries.
    pub fn check(&self, map: &Map) -> Result<()> {
        let mut ids = map.spawns().iter().map(|spawn| &*spawn.entry_id);
        if let Some(id) = ids.find(|id| !is_default_id(id) && self.of(id).is_none()) {
            refuse!(
                "The map has spawns of the entry \"{id}\", which the population for depth {} lacks. \
                 Add a DungeonSpawnEntry with that id.",
                map.depth()
            );
        }
        Ok(())
    }
}

fn read_scenes<B: SpawnBackend>(
    population: &DungeonPopulation,
) -> Result<HashMap<String, SpawnScene>> {
    let mut scenes = HashMap::new();
    for (index, entry) in population.entries.present() {
        let entry = entry.bind();
        let scene = B::scene_of(&entry);
        if let Some(scene) = &scene {
            check_scene::<B>(scene).map_err(|error| error.within(format!("entries[{index}]")))?;
        }
        let id = if entry.id.is_empty() { index.to_string() } else { entry.id.to_string() };
        if scenes
            .insert(id.clone(), SpawnScene { scene, turns_to_facing: entry.turn_to_facing })
            .is_some()
        {
            refuse!(
                "two entries both have the id \"{id}\". Give entries[{index}] an id of its own."
            );
        }
    }
    Ok(scenes)
}

/// Refuses a scene that could not be made, or not be placed.
fn check_scene<B: SpawnBackend>(scene: &Gd<PackedScene>) -> Result<()> {
    let Some(state) = scene.get_state().filter(|_| scene.can_instantiate()) else {
        refuse!("{} is an empty scene. Assign a saved scene, or null.", B::SCENE);
    };
    let root = state.get_node_type(0);
    if !root.is_empty() && ClassDb::singleton().is_parent_class(&root, B::FOREIGN_ROOT) {
        refuse!("the root of {} is a {root}. Assign it as the other scene instead.", B::SCENE);
    }
    Ok(())
}
