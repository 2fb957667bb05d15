//! What a tracker asks of its generator, whichever class that is.

use std::any::Any;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use dungeon_core::{Map, Result, refuse};
use godot::prelude::*;

use crate::generator::calls;
use crate::generator::machine::LevelState;
use crate::generator::state::{Generator, with_state};
use crate::nodes::generator::{DungeonGenerator2D, DungeonGenerator3D};

/// A generator's current level.
pub struct CurrentLevel {
    /// Tells two levels apart, even if they show the same map.
    pub identity: Weak<dyn Any>,
    pub map: Arc<Map>,
    /// True from `level_ready` until the level begins to be replaced.
    pub is_ready: bool,
}

pub trait Source {
    fn level(&self) -> Option<CurrentLevel>;

    /// The index and the node of each spawn that got a node, freed nodes included.
    fn spawn_nodes(&self) -> Vec<(usize, InstanceId)>;

    /// Whether the spawn has a node or is still to get one.
    fn has_spawn(&self, index: usize) -> bool;
}

pub fn of(generator: &Gd<Node>) -> Result<Box<dyn Source>> {
    if let Ok(generator) = generator.clone().try_cast::<DungeonGenerator2D>() {
        return Ok(Box::new(generator));
    }
    match generator.clone().try_cast::<DungeonGenerator3D>() {
        Ok(generator) => Ok(Box::new(generator)),
        Err(other) => refuse!(
            "generator is a {}, which shows no level. Set it to a DungeonGenerator2D or 3D.",
            other.get_class()
        ),
    }
}

impl<G: Generator> Source for Gd<G> {
    fn level(&self) -> Option<CurrentLevel> {
        with_state(self, |state| {
            let dungeon: Rc<dyn Any> = state.dungeon()?;
            let is_ready = matches!(state.machine.level(), LevelState::Ready(_));
            Some(CurrentLevel {
                identity: Rc::downgrade(&dungeon),
                map: state.core_map()?,
                is_ready,
            })
        })
    }

    fn spawn_nodes(&self) -> Vec<(usize, InstanceId)> {
        calls::spawn_nodes(self)
    }

    fn has_spawn(&self, index: usize) -> bool {
        calls::has_spawn(self, index)
    }
}
