//! What the minimap, the fog and the room tracker follow: a generator or a world, of any class.

use std::any::Any;
use std::rc::{Rc, Weak};

use dungeon_core::fog_of_war::Terrain;
use dungeon_core::map::EditedMap;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::generator::{DungeonGenerator2D, DungeonGenerator3D};
use super::world::{DungeonWorld2D, DungeonWorld3D};
use crate::generator::machine::LevelState;
use crate::generator::state::{Generator, targets, with_state};
use crate::generator::{calls, storeys};
use crate::level::Level;
use crate::world::LoadedWorld;
use crate::world::followers::WorldSource;

pub enum Source {
    Generator(Box<dyn GeneratorSource>),
    World(Box<dyn WorldSource>),
}

/// What a source shows at this moment.
pub enum Current {
    Level(CurrentLevel),
    World(Rc<LoadedWorld>),
}

/// Tells two levels or two worlds apart, even if they have the same cells.
#[derive(Clone, Default)]
pub struct Identity(Option<Weak<dyn Any>>);

pub struct CurrentLevel {
    /// With storeys, the sheet of them all.
    pub map: EditedMap,
    pub identity: Identity,
    pub is_baked: bool,
    /// True from `level_ready` until the level begins to be replaced.
    pub is_ready: bool,
    pub face_height: i32,
    pub has_walls_on_edges: bool,
}

pub trait GeneratorSource {
    fn level(&self) -> Option<CurrentLevel>;

    /// Whether its layers hold a part of each of two levels.
    fn is_painting(&self) -> bool;

    /// As [`Targets::terrain_layers`](crate::level::Targets::terrain_layers), for the level or a storey.
    fn layers(&self, storey: Option<usize>) -> Vec<Gd<Node>>;

    /// As [`storeys::shown_storey`].
    fn shown_storey(&self) -> usize;

    /// The index and the node of each spawn that got a node, freed nodes included.
    fn spawn_nodes(&self) -> Vec<(usize, InstanceId)>;

    /// Whether the spawn has a node or is still to get one.
    fn has_spawn(&self, index: usize) -> bool;
}

impl Source {
    pub fn of(node: &Gd<Node>) -> Result<Self> {
        let found = (node
            .clone()
            .try_cast::<DungeonGenerator2D>()
            .map(|it| Self::Generator(Box::new(it))))
        .or_else(|it| it.try_cast::<DungeonGenerator3D>().map(|it| Self::Generator(Box::new(it))))
        .or_else(|it| it.try_cast::<DungeonWorld2D>().map(|it| Self::World(Box::new(it))))
        .or_else(|it| it.try_cast::<DungeonWorld3D>().map(|it| Self::World(Box::new(it))));
        found.or_else(|other| {
            refuse!(
                "generator is a {}, which shows no level. Set it to a DungeonGenerator2D or 3D, or to \
                 a DungeonWorld2D or 3D.",
                other.get_class()
            )
        })
    }

    pub fn current(&self) -> Option<Current> {
        match self {
            Self::Generator(generator) => generator.level().map(Current::Level),
            Self::World(world) => world.loaded().map(Current::World),
        }
    }
}

impl Current {
    pub fn identity(&self) -> Identity {
        match self {
            Self::Level(level) => level.identity.clone(),
            Self::World(world) => Identity::of(world.clone()),
        }
    }

    /// `read` must run no script.
    pub fn with_terrain<T>(&self, read: impl FnOnce(Terrain) -> T) -> T {
        match self {
            Self::Level(level) => read(Terrain::Level(&level.map)),
            Self::World(world) => read(Terrain::World(world.identity, &world.cells())),
        }
    }
}

impl Identity {
    pub fn of(shown: Rc<dyn Any>) -> Self {
        Self(Some(Rc::downgrade(&shown)))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        let address = |it: &Self| it.0.as_ref().map(|it| it.as_ptr().cast::<()>());
        address(self) == address(other)
    }
}

impl<G: Generator> GeneratorSource for Gd<G> {
    fn level(&self) -> Option<CurrentLevel> {
        with_state(self, |state| {
            let dungeon = state.dungeon();
            let level = dungeon.as_ref().and_then(|it| it.level.as_ref()).map(|it| it.storey(0));
            Some(CurrentLevel {
                map: state.core_map()?,
                identity: dungeon.clone().map(|it| Identity::of(it)).unwrap_or_default(),
                is_baked: dungeon.as_ref().is_some_and(|it| it.is_baked),
                is_ready: matches!(state.machine.level(), LevelState::Ready(_)),
                face_height: level.map_or(0, Level::face_height),
                has_walls_on_edges: level.is_some_and(Level::has_walls_on_edges),
            })
        })
    }

    fn is_painting(&self) -> bool {
        with_state(self, |state| matches!(state.machine.level(), LevelState::Painting { .. }))
    }

    fn layers(&self, storey: Option<usize>) -> Vec<Gd<Node>> {
        let targets = targets(self).and_then(|all| match storey {
            Some(storey) => all.of_storey(storey),
            None => Some(all),
        });
        targets.iter().flat_map(|it| it.terrain_layers()).map(Gd::upcast).collect()
    }

    fn shown_storey(&self) -> usize {
        storeys::shown_storey(self)
    }

    fn spawn_nodes(&self) -> Vec<(usize, InstanceId)> {
        calls::spawn_nodes(self)
    }

    fn has_spawn(&self, index: usize) -> bool {
        calls::has_spawn(self, index)
    }
}
