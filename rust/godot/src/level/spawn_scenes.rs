//! The scene for each entry of a population and of the roles.

use std::collections::BTreeMap;

use dungeon_core::generate::populate::Population;
use dungeon_core::map::{SpawnKind, is_default_id};
use dungeon_core::{Map, Result, refuse};
use godot::classes::ClassDb;
use godot::prelude::*;

use crate::backend::SpawnBackend;
use crate::resources::population::{DungeonPopulation, DungeonSpawnEntry};
use crate::resources::role::RoleList;

#[derive(Clone, PartialEq)]
pub struct SpawnScene {
    pub scene: Option<Gd<PackedScene>>,
    pub turns_to_facing: bool,
}

#[derive(Clone, Default)]
pub enum SpawnScenes {
    /// No spawn gets a node.
    #[default]
    Off,
    /// There is no population, and no role places anything.
    NoEntries,
    /// The scenes by their entries' ids.
    Entries(BTreeMap<String, SpawnScene>),
}

impl SpawnScenes {
    pub fn new<B: SpawnBackend>(
        population: Option<&Gd<DungeonPopulation>>,
        roles: &RoleList,
    ) -> Result<Self> {
        let scenes = population.map(|it| read_scenes::<B>(it.bind().entries.present(), ""));
        let mut scenes = scenes.transpose().map_err(|error| error.within(Population::NAME))?;
        for role in roles.iter().filter(|role| role.has_spawns) {
            read_scenes::<B>(role.entries.iter().cloned(), &format!("{}/", role.id))
                .and_then(|own| merge(scenes.get_or_insert_default(), own))
                .map_err(|error| error.within(&role.owner))?;
        }
        Ok(scenes.map_or(Self::NoEntries, Self::Entries))
    }

    /// Whether the spawns of `map` get nodes. The locks of a room graph need no entry.
    pub fn are_used_for(&self, map: &Map) -> bool {
        match self {
            Self::Off => false,
            Self::NoEntries => {
                let is_graph = !map.names().rooms().is_empty();
                is_graph && map.spawns().iter().any(|spawn| spawn.kind == SpawnKind::Lock)
            }
            Self::Entries(_) => true,
        }
    }

    pub fn of(&self, entry_id: &str) -> Option<&SpawnScene> {
        let Self::Entries(scenes) = self else { return None };
        scenes.get(entry_id)
    }

    /// Refuses a map that was made with other entries.
    pub fn check(&self, map: &Map) -> Result<()> {
        let mut ids = map.spawns().iter().map(|spawn| &*spawn.entry_id);
        if let Some(id) = ids.find(|id| !is_default_id(id) && self.of(id).is_none()) {
            refuse!(
                "The map has spawns of the entry \"{id}\", which the population for depth {} lacks. \
                 Add a DungeonSpawnEntry with that id, to the population or to a role.",
                map.depth()
            );
        }
        Ok(())
    }
}

/// Roles and the population may share an entry, but a map names an entry only by its id.
fn merge(
    scenes: &mut BTreeMap<String, SpawnScene>,
    more: BTreeMap<String, SpawnScene>,
) -> Result<()> {
    for (id, scene) in more {
        if scenes.get(&id).is_some_and(|known| *known != scene) {
            refuse!(
                "the entry id \"{id}\" also belongs to an entry with another scene or \
                 turn_to_facing. Give each entry an id of its own."
            );
        }
        scenes.insert(id, scene);
    }
    Ok(())
}

/// An entry without an id is named by `prefix` and its index.
fn read_scenes<B: SpawnBackend>(
    entries: impl Iterator<Item = (usize, Gd<DungeonSpawnEntry>)>,
    prefix: &str,
) -> Result<BTreeMap<String, SpawnScene>> {
    let mut scenes = BTreeMap::new();
    for (index, entry) in entries {
        let entry = entry.bind();
        let scene = B::scene_of(&entry);
        if let Some(scene) = &scene {
            check_scene::<B>(scene).map_err(|error| error.within(format!("entries[{index}]")))?;
        }
        let id =
            if entry.id.is_empty() { format!("{prefix}{index}") } else { entry.id.to_string() };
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
