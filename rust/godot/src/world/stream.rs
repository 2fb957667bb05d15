//! One running world, and how a chunk enters and leaves it.

use std::cell::{self, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use dungeon_core::generate::job::Observer;
use dungeon_core::generate::world::World;
use dungeon_core::map::EditedMap;
use dungeon_core::world::WorldChanges;
use dungeon_core::{Cell, Error, Map, Rect, Result};
use godot::prelude::*;

use super::chunk::{Chunk, Stage};
use super::loaded::LoadedWorld;
use super::looks::Looks;
use super::maps::{ChunkMaps, ScriptFlag};
use super::parents::{Parents, give_up_name, retire};
use super::spawns::is_taken;
use super::warnings::Warnings;
use crate::backend::{WorldBackend, jump_to, transform_of};
use crate::generator::pacing::Pacing;
use crate::level::{ChunkBuild, Clearance, Eraser, Task, Worker};
use crate::util::convert::ToEngine;
use crate::util::{log, tree, y_sort};

/// What a node keeps from one world to the next, and its world changes.
#[derive(Clone, Default)]
pub struct Shared {
    /// The chunk that begins at the node's position.
    pub origin: Rc<cell::Cell<Cell>>,
    pub last_error: Rc<RefCell<String>>,
    pub in_script: ScriptFlag,
}

/// The chunks that are needed now.
#[derive(Default)]
pub struct Aim {
    /// Nearest first.
    pub wanted: Vec<Cell>,
    pub kept: Vec<Rect>,
    pub follow: Option<InstanceId>,
}

/// Work in progress for a chunk.
pub type ChunkTask<T> = cell::Cell<Option<(Cell, Task<T>)>>;

pub struct Stream<B: WorldBackend> {
    pub loaded: Rc<LoadedWorld>,
    pub warnings: Warnings,
    pub(super) host: Gd<Node>,
    pub(super) shared: Shared,
    pub(super) parents: Parents,
    pub(super) maps: ChunkMaps,
    pub(super) looks: Looks<B>,
    clearance: Option<Clearance>,
    pub(super) aim: RefCell<Aim>,
    /// The cell of a teleport that is under way.
    pub(super) destination: cell::Cell<Option<Cell>>,
    /// Whether that teleport began before any chunk was ready. The player is then still in no place.
    pub(super) is_arriving: cell::Cell<bool>,
    chunks: RefCell<BTreeMap<Cell, Rc<Chunk<B>>>>,
    /// These are tried again only after they were out of range.
    pub(super) failed: RefCell<BTreeSet<Cell>>,
    pub(super) leaving: RefCell<VecDeque<Rc<Eraser<B>>>>,
    pub(super) worker: Worker,
    /// Whether the main thread has taken a step of a task in this frame.
    pub(super) has_taken_step: cell::Cell<bool>,
    pub(super) map_task: ChunkTask<Vec<Map>>,
    pub(super) build_task: ChunkTask<ChunkBuild<B>>,
    pub(super) pacing: RefCell<Pacing>,
    /// Whether chunks that were painted at once still wait for their nodes.
    pub(super) is_hurried: cell::Cell<bool>,
    is_stopped: cell::Cell<bool>,
}

impl<B: WorldBackend> Stream<B> {
    /// Checks the look of every floor, and loads nothing yet.
    pub fn new(
        host: Gd<Node>,
        shared: Shared,
        world: World,
        changes: WorldChanges,
        looks: Looks<B>,
    ) -> Result<Self> {
        let first = looks.first(changes.identity().seed)?;
        world.sample_choices().try_for_each(|choice| looks.get(choice).map(drop))?;
        let is_preview = looks.properties.is_preview;
        let loaded = LoadedWorld::new(
            host.clone(),
            changes.identity(),
            &first,
            looks.face_height(),
            shared.origin.clone(),
        );
        let warnings = Warnings::new(!is_preview);
        world.seam_warnings().iter().for_each(|warning| warnings.add(warning, None));
        Ok(Self {
            loaded: loaded.into(),
            warnings,
            parents: Parents::of::<B>(&host),
            host,
            shared,
            maps: ChunkMaps::new(world, changes),
            clearance: looks.clearance(),
            looks,
            aim: RefCell::default(),
            destination: cell::Cell::default(),
            is_arriving: false.into(),
            chunks: RefCell::default(),
            failed: RefCell::default(),
            leaving: RefCell::default(),
            worker: Worker::default(),
            has_taken_step: false.into(),
            map_task: cell::Cell::default(),
            build_task: cell::Cell::default(),
            pacing: RefCell::default(),
            is_hurried: false.into(),
            is_stopped: false.into(),
        })
    }

    pub fn is_preview(&self) -> bool {
        self.looks.properties.is_preview
    }

    /// False once a script has replaced or freed the world.
    pub fn is_running(&self) -> bool {
        !self.is_stopped.get() && self.parents.are_alive() && self.looks.are_alive()
    }

    /// Has its tiles sorted with the spawns and the player, if its look needs that.
    pub fn sort(&self) {
        let is_sorted = self.looks.is_y_sorted();
        self.parents.set_y_sorted(is_sorted);
        if is_sorted && !self.is_preview() {
            self.host.clone().set("y_sort_enabled", &true.to_variant());
            y_sort::sort_children_with(&self.looks.spawn_parent, &self.parents.chunks);
        }
    }

    /// Removes all its nodes. Returns the chunks that were ready.
    pub fn stop(&self) -> Vec<Cell> {
        self.is_stopped.set(true);
        drop((self.map_task.take(), self.build_task.take()));
        let (chunks, follow) = (self.chunks(), self.follow());
        let ready =
            chunks.iter().filter(|it| it.stage.get() == Stage::Ready).map(|it| it.place).collect();
        chunks.iter().for_each(|chunk| self.take_out(chunk));
        self.leaving.take().iter().for_each(|eraser| eraser.finish());
        let spawns = self.loaded.spawns.release(|_, node| !is_taken(node, follow.as_ref()));
        spawns.into_iter().for_each(retire);
        ready
    }

    pub(super) fn chunk(&self, place: Cell) -> Option<Rc<Chunk<B>>> {
        self.chunks.borrow().get(&place).cloned()
    }

    /// Those that have nodes, painted or not.
    pub(super) fn chunks(&self) -> Vec<Rc<Chunk<B>>> {
        self.chunks.borrow().values().cloned().collect()
    }

    pub(super) fn follow(&self) -> Option<Gd<Node>> {
        tree::node_with_id(self.aim.borrow().follow?)
    }

    pub(super) fn emit(&self, signal: &str, arguments: &[Variant]) {
        if self.is_running() && !self.is_preview() {
            self.host.clone().emit_signal(signal, arguments);
        }
    }

    /// The spawns of the chunk `map` that the game has freed, or whose floor is gone.
    pub(super) fn gone_spawns(&self, map: &EditedMap) -> Vec<usize> {
        let mut changes = self.maps.changes.borrow_mut();
        self.loaded.spawns.record_freed(&mut changes);
        changes.gone_spawns(map)
    }

    /// The changes so far, in which a spawn that the game has taken is gone.
    pub(super) fn current_changes(&self) -> WorldChanges {
        self.loaded.spawns.record_freed(&mut self.maps.changes.borrow_mut());
        let (mut changes, follow) = (self.maps.changes.borrow().clone(), self.follow());
        let taken =
            self.loaded.spawns.all().into_iter().filter(|it| is_taken(&it.1, follow.as_ref()));
        taken.for_each(|(spawn, _)| changes.record_gone_spawn(spawn.chunk, spawn.cell));
        changes
    }

    /// The work of building a chunk whose maps are made. Its result goes to [`Self::add`].
    pub(super) fn build_work(
        &self,
        place: Cell,
    ) -> Result<impl AsyncFnOnce(&mut dyn Observer) -> Result<ChunkBuild<B>> + Send + use<B>> {
        let look =
            self.shared.in_script.during(|| self.looks.get(self.maps.world.choice_for(place)))?;
        let map = self.maps.among_neighbors(place).ok_or(Error::Cancelled)?;
        let gone = self.gone_spawns(&map);
        let wandering = self.loaded.spawns.of_chunk(place).iter().map(|it| it.0.index).collect();
        Ok(look.of_chunks.work(map, [gone, wandering], self.clearance))
    }

    /// Puts a chunk into the scene, with empty layers.
    pub(super) fn add(&self, place: Cell, build: Result<ChunkBuild<B>>) -> Option<Rc<Chunk<B>>> {
        self.is_running().then_some(())?;
        let parts =
            build.and_then(|build| Ok((build, self.looks.get(self.maps.world.choice_for(place))?)));
        let (build, look) = parts.inspect_err(|error| self.fail(place, error)).ok()?;
        let chunk = Rc::new(Chunk::new(place, look, build, &self.loaded.space(), self.clearance));
        let row_order = |it: Cell| (it.y, it.x);
        let later = self.chunks().into_iter().filter(|it| row_order(it.place) > row_order(place));
        let next = later.min_by_key(|it| row_order(it.place)).map(|it| it.holder.clone());
        self.chunks.borrow_mut().insert(place, chunk.clone());
        let (mut parent, mut holder) = (self.parents.chunks.clone(), chunk.holder.clone());
        holder.set("y_sort_enabled", &y_sort::is_sorted(&parent).to_variant());
        holder.set_name(&chunk.name("Chunk"));
        parent.add_child(&holder);
        // Tiles that are taller than their cells must be drawn over the chunk above.
        if let Some(next) = next.filter(|it| it.is_instance_valid() && self.is_running()) {
            parent.move_child(&holder, next.get_index());
        }
        if let Some(region) =
            chunk.region.as_ref().and_then(|it| it.node()).filter(|_| self.is_running())
        {
            tree::add_internal_now(&self.parents.regions, region, &chunk.name("Region"));
        }
        self.is_running().then_some(chunk)
    }

    /// Makes a chunk whose cells are all written a part of the loaded world.
    pub(super) fn note_painted(&self, chunk: &Chunk<B>) {
        let map = self.maps.get(chunk.place).filter(|_| chunk.stage.get() == Stage::Painting);
        let Some(map) = map else { return };
        chunk.stage.set(Stage::Furnishing);
        let original = map.original().clone();
        self.loaded.insert(chunk.place, map, chunk.warnings.clone());
        for warning in [original.warnings(), original.unsaved_warnings(), &chunk.warnings].concat()
        {
            self.warnings.add(&warning, Some(chunk.place));
        }
        // A neighbour may have been edited since the build began.
        self.show_edits(chunk);
    }

    pub(super) fn show_edits(&self, chunk: &Chunk<B>) {
        let map = self.maps.among_neighbors(chunk.place).filter(|_| chunk.is_painted());
        log::logged(map.map_or(Ok(()), |map| chunk.show(map)));
    }

    /// Takes a chunk out of the world, with the spawned nodes that stand in it.
    pub(super) fn unload(&self, chunk: &Chunk<B>) {
        let was_ready = chunk.stage.get() == Stage::Ready;
        self.take_out(chunk);
        let (space, follow, loaded) = (self.loaded.space(), self.follow(), &self.loaded);
        let mut changes = self.maps.changes.borrow_mut();
        loaded.spawns.record_freed(&mut changes);
        // A node that the game has taken stays known, since the game may put it back.
        let mut returning = Vec::new();
        let nodes = loaded.spawns.release(|spawn, node| {
            let at = space.cell_of(node).map_or(spawn.chunk, |cell| space.grid.chunk_of(cell));
            let is_player = follow.as_ref().is_some_and(|it| it == node || node.is_ancestor_of(it));
            let is_left_behind = at == chunk.place || !loaded.has(at) && !loaded.has(spawn.chunk);
            let must_go = is_left_behind && !is_player && !is_taken(node, follow.as_ref());
            // Its own chunk would not spawn it again, and its room would count as cleared.
            let goes_home = must_go && loaded.has(spawn.chunk);
            returning.extend(
                goes_home.then(|| (node.clone(), space.grid.corner(spawn.chunk) + spawn.cell)),
            );
            must_go && !goes_home
        });
        drop(changes);
        nodes.into_iter().for_each(retire);
        for (node, home) in returning.into_iter().filter(|it| it.0.is_instance_valid()) {
            let height = transform_of(&node).map(|it| (space.host.affine_inverse() * it.origin).y);
            jump_to(&node, space.cell_to_global(home, height));
        }
        if was_ready {
            self.emit("chunk_unloaded", &[chunk.place.to_engine().to_variant()]);
        }
    }

    pub(super) fn fail(&self, place: Cell, error: &Error) {
        if *error == Error::Cancelled {
            return;
        }
        self.failed.borrow_mut().insert(place);
        let error = error.clone().within(format!("In chunk {place}"));
        if self.is_preview() {
            return self.warnings.add(&error.to_string(), None);
        }
        self.shared.last_error.replace(error.to_string());
        log::error(&error);
        self.emit("generation_failed", &[error.to_string().to_variant()]);
    }

    fn take_out(&self, chunk: &Chunk<B>) {
        if chunk.stage.replace(Stage::Unloaded) == Stage::Unloaded {
            return;
        }
        self.chunks.borrow_mut().remove(&chunk.place);
        self.loaded.remove(chunk.place);
        let eraser = Rc::new(chunk.level.eraser());
        self.leaving.borrow_mut().push_back(eraser);
        chunk.region.iter().filter_map(|region| region.node()).for_each(retire);
        Some(chunk.holder.clone()).filter(Gd::is_instance_valid).into_iter().for_each(give_up_name);
    }
}
