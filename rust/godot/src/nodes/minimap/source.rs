//! What a minimap shows. It asks a generator through its public methods, so that any class that has
//! them will do.

use std::rc::Rc;

use dungeon_core::fog_of_war::Terrain;
use dungeon_core::map::EditedMap;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::nodes::source::{Identity, Source};
use crate::resources::map::DungeonMap;
use crate::world::LoadedWorld;

#[derive(Clone, Default)]
pub enum Shown {
    #[default]
    Nothing,
    Map(Gd<DungeonMap>),
    World(Rc<LoadedWorld>),
}

/// Equal while the cells stay the same.
#[derive(Default, PartialEq)]
pub struct Version {
    map: Option<InstanceId>,
    pub world: Identity,
    revision: u64,
}

impl Shown {
    pub fn of(generator: &mut Gd<Node>) -> Result<Self> {
        if let Ok(Source::World(world)) = Source::of(generator) {
            return Ok(world.loaded().map_or(Self::Nothing, Self::World));
        }
        if !generator.has_method("get_map") {
            refuse!(
                "generator is a {}, which makes no maps. Set it to a DungeonGenerator2D or 3D, or to \
                 a DungeonWorld2D or 3D.",
                generator.get_class()
            );
        }
        Ok(generator.call("get_map", &[]).try_to().map_or(Self::Nothing, Self::Map))
    }

    pub fn version(&self) -> Version {
        match self {
            Self::Nothing => Version::default(),
            Self::Map(map) => Version { map: Some(map.instance_id()), ..Version::default() },
            Self::World(world) => Version {
                map: None,
                world: Identity::of(world.clone()),
                revision: world.revision(),
            },
        }
    }

    pub fn with_terrain<T>(&self, read: impl FnOnce(Terrain) -> T) -> T {
        match self {
            Self::Nothing => read(Terrain::Level(&EditedMap::default())),
            Self::Map(map) => read(Terrain::Level(&map.bind().map)),
            Self::World(world) => read(Terrain::World(world.identity, &world.cells())),
        }
    }
}
