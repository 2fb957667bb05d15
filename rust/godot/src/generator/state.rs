//! What a generator node holds between calls, and how the rest of this folder reaches it.

use std::collections::HashMap;
use std::rc::Rc;

use dungeon_core::map::EditedMap;
use dungeon_core::{Error, Result};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::completion::Completion;
use super::dungeon::Dungeon;
use super::machine::{Machine, RequestId};
use super::pacing::Pacing;
use super::settings::Settings;
use crate::backend::Backend;
use crate::level::{BuildResult, DebugView, Output, OutputSettings, Targets, Task, Worker};
use crate::resources::map::DungeonMap;
use crate::util::log;

/// What sets one generator class apart from the other two.
pub trait GeneratorKind: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    type Backend: Backend;

    /// Where and how levels are shown. `None` for a generator that only makes maps.
    fn output_settings(&self) -> Result<Option<OutputSettings<Self::Backend>>>;

    fn frame_budget_ms(&self) -> f64;

    /// Runs once in a game, after the scene is ready and `generate_on_ready` has been served.
    fn scene_started(_this: &Gd<Self>) {}
}

/// A generator node.
pub trait Generator: GeneratorKind {
    fn settings(&self) -> Settings;

    fn state(&mut self) -> &mut State<Self::Backend>;
}

/// The work on a request.
pub enum Work<B: Backend> {
    /// The calling function does the work itself.
    InCall,
    Background {
        task: Task<BuildResult<B>>,
        output: Option<Box<Output<B>>>,
    },
    /// The settings could not be read. Like every result of `generate_async()`, the error comes
    /// after the call has returned.
    Refused(Error),
}

pub struct State<B: Backend> {
    pub machine: Machine<Work<B>, Rc<Dungeon<B>>>,
    /// One for each call of `generate_async()` that has no result yet.
    pub(super) completions: HashMap<RequestId, Completion>,
    pub(super) worker: Worker,
    pub(super) pacing: Pacing,
    /// See [`scripts::calling`](super::scripts::calling).
    pub(super) may_be_in_script: bool,
    pub last_error: GString,
    pub debug_view: DebugView,
    /// As it was set. -1 leaves the choice to the backend.
    pub visible_storey: i64,
    /// The storey of the cells that the last edit changed.
    pub edited_storey: usize,
    /// From the generator to each baked node. The editor keeps paths right when a node is renamed
    /// or moved.
    pub baked_nodes: Array<NodePath>,
    /// The fingerprint of the cells as they were baked. It is 0 in scenes of release 0.1.
    pub baked_look: i64,
    /// The nodes of another generator's level that `duplicate()` gave to this one.
    pub copied_nodes: Vec<InstanceId>,
    /// The nodes of earlier levels, some of which exist until the end of the frame.
    pub(super) retired_nodes: Vec<InstanceId>,
}

impl<B: Backend> Default for State<B> {
    fn default() -> Self {
        Self {
            machine: Machine::default(),
            completions: HashMap::new(),
            worker: Worker::default(),
            pacing: Pacing::default(),
            may_be_in_script: false,
            last_error: GString::new(),
            debug_view: DebugView::default(),
            visible_storey: -1,
            edited_storey: 0,
            baked_nodes: Array::new(),
            baked_look: 0,
            copied_nodes: Vec::new(),
            retired_nodes: Vec::new(),
        }
    }
}

impl<B: Backend> State<B> {
    pub fn dungeon(&self) -> Option<Rc<Dungeon<B>>> {
        self.machine.level().current().cloned()
    }

    pub fn map(&self) -> Option<Gd<DungeonMap>> {
        Some(self.dungeon()?.map())
    }

    /// The map that is saved with the scene.
    pub fn baked_map(&self) -> Option<Gd<DungeonMap>> {
        Some(self.dungeon().filter(|dungeon| dungeon.has_baked_nodes())?.map())
    }

    /// `None` also for a baked map that could not be read.
    pub fn core_map(&self) -> Option<EditedMap> {
        Some(self.map()?.bind().map.clone()).filter(|map| map.size().area() > 0)
    }
}

/// Binds the node while `change` runs. So `change` must not touch the tree or run a script, which
/// could call the generator.
pub fn with_state<G: Generator, T>(
    this: &Gd<G>,
    change: impl FnOnce(&mut State<G::Backend>) -> T,
) -> T {
    change(this.clone().bind_mut().state())
}

/// `None` for a generator that shows nothing, and if a target was freed.
pub fn targets<G: Generator>(this: &Gd<G>) -> Option<Targets<G::Backend>> {
    Some(this.bind().output_settings().ok()??.targets)
}

/// Sets the last error, and logs it if there is one.
pub fn report(this: &Gd<impl Generator>, error: Option<&Error>) {
    let message = GString::from(&error.map(Error::to_string).unwrap_or_default());
    with_state(this, |state| state.last_error = message);
    error.into_iter().for_each(log::error);
}
