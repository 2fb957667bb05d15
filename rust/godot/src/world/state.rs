//! What a world node holds between calls, and how the rest of this folder reaches it.

use std::cell::{self, RefCell};
use std::rc::Rc;
use std::thread::{self, ThreadId};

use dungeon_core::generate::world::World;
use dungeon_core::{Cell, Error, Result, refuse};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::properties::{Following, Properties};
use super::stream::{Shared, Stream};
use crate::backend::WorldBackend;
use crate::generator::settings::{Settings, random_seed};
use crate::util::log;

/// A world node.
pub trait WorldNode: Inherits<Node> + Bounds<Declarer = bounds::DeclUser> {
    type Backend: WorldBackend;

    fn properties(&self) -> Result<Properties<Self::Backend>>;

    fn following(&self) -> Following;

    fn state(&self) -> &State<Self::Backend>;

    /// Runs once in a game, after the scene is ready and `generate_on_ready` has been served.
    fn scene_started(_this: &Gd<Self>) {}
}

pub struct State<B: WorldBackend> {
    pub(super) shared: Shared,
    stream: RefCell<Option<Rc<Stream<B>>>>,
    /// The only thread that may use `stream`, while there is one.
    thread: cell::Cell<Option<ThreadId>>,
    /// The random seed of the current world, or of the next if there is none.
    pub(super) random_seed: cell::Cell<Option<i64>>,
    pub(super) has_had_request: cell::Cell<bool>,
}

impl<B: WorldBackend> Default for State<B> {
    fn default() -> Self {
        let (shared, stream, thread, random_seed, has_had_request) = Default::default();
        Self { shared, stream, thread, random_seed, has_had_request }
    }
}

impl<B: WorldBackend> State<B> {
    /// The running world. Another thread gets none, and an error in the log.
    pub fn stream(&self) -> Option<Rc<Stream<B>>> {
        log::logged(self.check_thread())?;
        self.stream.borrow().clone()
    }

    /// Frees the spawned nodes of a world that is being freed, wherever they are.
    pub fn release(&self) {
        self.replace_stream(None).inspect(|old| drop(old.stop()));
    }

    pub fn origin(&self) -> Cell {
        self.shared.origin.get()
    }

    pub fn last_error(&self) -> GString {
        log::logged(self.check_thread())
            .map(|()| GString::from(&*self.shared.last_error.borrow()))
            .unwrap_or_default()
    }

    pub(super) fn replace_stream(&self, stream: Option<Rc<Stream<B>>>) -> Option<Rc<Stream<B>>> {
        self.thread.set(stream.as_ref().map(|_| thread::current().id()));
        self.stream.replace(stream)
    }

    pub(super) fn seed(&self, settings: &Settings) -> i64 {
        if !settings.use_random_seed {
            return settings.fixed_seed();
        }
        self.random_seed.set(self.random_seed.get().or_else(|| Some(random_seed())));
        self.random_seed.get().unwrap_or_default()
    }

    pub(super) fn check_thread(&self) -> Result<()> {
        if self.thread.get().is_some_and(|it| it != thread::current().id()) {
            refuse!(
                "A running world was called from a thread. Call it from the main thread. A thread can \
                 use the maps that make_chunk_map() has returned."
            );
        }
        Ok(())
    }

    /// Refuses a `method` that would make chunks from within the script that is making one.
    pub(super) fn check_call(&self, method: &str) -> Result<()> {
        self.check_thread()?;
        if self.shared.in_script.is_set() {
            refuse!(
                "{method}() was called from a script that is making a chunk of this world. Change \
                 only the draft there, or use {method}.call_deferred()."
            );
        }
        Ok(())
    }
}

pub fn stream<W: WorldNode>(this: &Gd<W>) -> Option<Rc<Stream<W::Backend>>> {
    this.bind().state().stream()
}

pub(super) fn shared(this: &Gd<impl WorldNode>) -> Shared {
    this.bind().state().shared.clone()
}

/// The properties as they are now, and the world that they describe.
pub(super) fn read_world<W: WorldNode>(this: &Gd<W>) -> Result<(Properties<W::Backend>, World)> {
    let properties = this.bind().properties()?;
    let seed = this.bind().state().seed(&properties.settings);
    let world = shared(this).in_script.during(|| properties.world(seed))?;
    Ok((properties, world))
}

/// Sets the last error, and logs it if there is one.
pub(super) fn report<T>(this: &Gd<impl WorldNode>, result: Result<T>) -> Option<T> {
    if this.is_instance_valid() && this.bind().state().check_thread().is_ok() {
        shared(this)
            .last_error
            .replace(result.as_ref().err().map(Error::to_string).unwrap_or_default());
    }
    log::logged(result)
}
