//! The three generator nodes.
//!
//! gdext has no inheritance between Rust classes, so [`interface`] declares the members that they
//! share and forwards each to [`driver`], which sees a node only as a [`Host`].

mod background;
mod dimension;
mod driver;
mod editing;
mod insight;
mod interface;
mod level;
mod node;
mod node_2d;
mod node_3d;
mod order;
mod overview;
mod scenic;
mod search;
mod settings;
mod ticket;
mod worker;

use std::sync::Arc;

use dungeon_core::{Map, Result};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use self::background::{Building, Pace, Pending};
use self::dimension::Dimension;
use self::editing::baked::Baked;
use self::editing::preview::Preview;
use self::insight::Insight;
use self::level::Level;
use self::settings::Settings;
use self::worker::Worker;
pub use self::worker::stop_all as stop_workers;
use crate::map::DungeonMap;
use crate::paint::Targets;

/// What a generator remembers between calls.
pub struct State<M: Dimension> {
    map: Option<Gd<DungeonMap>>,
    last_error: GString,
    /// Whether anybody has asked for a map, so that `generate_on_ready` need not.
    was_asked: bool,
    worker: Worker,
    pending: Option<Pending<M>>,
    building: Option<Building<M>>,
    level: Option<Level<M>>,
    /// The nodes of earlier levels that are still to be freed.
    leftovers: Vec<InstanceId>,
    pace: Pace,
    insight: Insight,
    preview: Preview<M>,
    baked: Baked,
}

impl<M: Dimension> Default for State<M> {
    fn default() -> Self {
        Self {
            map: None,
            last_error: GString::new(),
            was_asked: false,
            worker: Worker::default(),
            pending: None,
            building: None,
            level: None,
            leftovers: Vec::new(),
            pace: Pace::default(),
            insight: Insight::default(),
            preview: Preview::default(),
            baked: Baked::default(),
        }
    }
}

impl<M: Dimension> State<M> {
    fn current_map(&self) -> Option<Gd<DungeonMap>> {
        self.baked.map.clone().or(self.map.clone())
    }

    fn core_map(&self) -> Option<Arc<Map>> {
        Some(self.current_map()?.bind().map.clone()).filter(|map| map.size().area() > 0)
    }

    fn is_generating(&self) -> bool {
        self.pending.is_some() || self.building.is_some()
    }

    /// Stops work on the level, whose nodes become leftovers.
    fn end_level(&mut self) {
        self.building = None;
        self.leftovers.extend(self.level.take().into_iter().flat_map(Level::disband));
    }
}

/// A copy of the properties that say how a level is shown.
pub struct Scenery<M: Dimension> {
    targets: Targets<M>,
    theme: Option<Gd<M::Theme>>,
    spawn_parent: Option<Gd<Node>>,
    /// `None` builds no navigation.
    agent_radius: Option<f64>,
}

/// The members that every generator has.
pub trait Generator: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    type Medium: Dimension;

    fn settings(&self) -> Settings;
    fn state(&mut self) -> &mut State<Self::Medium>;
}

/// A generator, with what sets it apart from the other two.
pub trait Host: Generator {
    /// How it shows its maps, if it does.
    fn scenery(&self) -> Result<Option<Scenery<Self::Medium>>>;

    fn frame_budget_ms(&self) -> f64;

    /// Runs once in a game, after the scene is ready and `generate_on_ready` has had its turn.
    fn scene_started(_this: &Gd<Self>) {}
}
