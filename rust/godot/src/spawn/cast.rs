//! The scene that plays each entry of a population.

use std::collections::HashMap;

use dungeon_core::map::is_default_id;
use dungeon_core::populate::Population;
use dungeon_core::{Map, Result, refuse};
use godot::classes::ClassDb;
use godot::prelude::*;

use super::Staging;
use crate::population::DungeonPopulation;

pub struct Role {
    pub scene: Option<Gd<PackedScene>>,
    pub turns_to_facing: bool,
}

/// The roles by their entries' ids. Without a population there are none, and nothing is spawned.
pub struct Cast(Option<HashMap<String, Role>>);

impl Cast {
    pub fn new<M: Staging>(population: Option<&Gd<DungeonPopulation>>) -> Result<Self> {
        let roles = population.map(|population| roles::<M>(&population.bind()));
        Ok(Self(roles.transpose().map_err(|error| error.within(Population::NAME))?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn role(&self, entry_id: &str) -> Option<&Role> {
        self.0.as_ref()?.get(entry_id)
    }

    /// Refuses a map that was made with other entries.
    pub fn check(&self, map: &Map) -> Result<()> {
        let mut ids = map.spawns().iter().map(|spawn| &*spawn.entry_id);
        if let Some(id) = ids.find(|id| !is_default_id(id) && self.role(id).is_none()) {
            refuse!(
                "The map has spawns of the entry \"{id}\", which the population for depth {} lacks. \
                 Add a DungeonSpawnEntry with that id.",
                map.depth()
            );
        }
        Ok(())
    }
}

fn roles<M: Staging>(population: &DungeonPopulation) -> Result<HashMap<String, Role>> {
    let mut roles = HashMap::new();
    for (index, entry) in population.entries.present() {
        let entry = entry.bind();
        let scene = M::scene_of(&entry);
        if let Some(scene) = &scene {
            check_scene::<M>(scene).map_err(|error| error.within(format!("entries[{index}]")))?;
        }
        let id = if entry.id.is_empty() { index.to_string() } else { entry.id.to_string() };
        if roles.insert(id.clone(), Role { scene, turns_to_facing: entry.turn_to_facing }).is_some()
        {
            refuse!(
                "two entries both have the id \"{id}\". Give entries[{index}] an id of its own."
            );
        }
    }
    Ok(roles)
}

/// Refuses a scene that could not be made, or not be placed.
fn check_scene<M: Staging>(scene: &Gd<PackedScene>) -> Result<()> {
    let Some(state) = scene.get_state().filter(|_| scene.can_instantiate()) else {
        refuse!("{} is an empty scene. Assign a saved scene, or null.", M::SCENE);
    };
    let root = state.get_node_type(0);
    if !root.is_empty() && ClassDb::singleton().is_parent_class(&root, M::FOREIGN_ROOT) {
        refuse!("the root of {} is a {root}. Assign it as the other scene instead.", M::SCENE);
    }
    Ok(())
}
