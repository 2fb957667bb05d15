//! What a world does in each frame: it makes, paints, fills and erases chunks within its budget.

use std::rc::Rc;
use std::time::Instant;

use dungeon_core::base::pausing;
use dungeon_core::world::LoadRange;
use dungeon_core::{Cell, Rect, Result};
use godot::prelude::*;

use super::chunk::{Chunk, Stage};
use super::properties::Following;
use super::stream::{Aim, ChunkTask, Stream};
use crate::backend::WorldBackend;
use crate::resources::map::DungeonMapSpawn;
use crate::util::convert::ToEngine;

/// The name of the camera that a 3D world adds to a scene without one.
const OWN_CAMERA: &str = "DungeonOverview";
const MAX_PREVIEW_RADIUS: i32 = 2;

/// What one step did.
#[derive(PartialEq)]
enum Step {
    Nothing,
    Work,
    /// It changed cells. The engine updates them in a deferred call, which counts in the budget too.
    Cells,
}

impl<B: WorldBackend> Stream<B> {
    /// Decides which chunks are needed.
    pub fn take_aim(&self, following: &Following) {
        let (space, grid) = (self.loaded.space(), self.loaded.grid());
        let camera =
            || B::camera(&self.host.get_viewport()?).filter(|it| it.get_name() != OWN_CAMERA);
        let watched = following.follow.clone().or_else(camera).filter(|_| !self.is_preview());
        let cell = watched.and_then(|it| space.cell_of(&it));
        let cell = cell.unwrap_or(grid.cells_of(space.origin).center());
        let most = if self.is_preview() { MAX_PREVIEW_RADIUS } else { i32::MAX };
        let range = |cell| LoadRange::new(grid, cell, following.radius(grid.0).min(most));
        let ranges = self.destination.get().into_iter().chain([cell]).map(range);
        let aim = Aim {
            wanted: ranges.clone().flat_map(LoadRange::wanted).collect(),
            kept: ranges.map(LoadRange::kept).collect(),
            follow: following.follow.as_ref().map(Gd::instance_id),
        };
        self.failed.borrow_mut().retain(|&chunk| is_in(&aim.kept, chunk));
        let present = self.chunks().into_iter().map(|chunk| Rect::of(chunk.place));
        self.maps.keep_around(&aim.kept.iter().copied().chain(present).collect::<Vec<_>>());
        self.build_task.set(self.build_task.take().filter(|it| is_in(&aim.kept, it.0)));
        self.aim.replace(aim);
    }

    /// Paints all wanted chunks now. In the tree, their nodes come at the end of the frame, since the
    /// caller may be a physics callback.
    pub fn load_at_once(&self) {
        self.build_task.take();
        while let Some(&place) = self.absent().first().filter(|_| self.is_running()) {
            let maps = self
                .shared
                .in_script
                .during(|| pausing::finish(self.maps.work(self.maps.missing_for(place))(&mut ())));
            let build = maps.and_then(|maps| {
                self.maps.add(maps);
                pausing::finish(self.build_work(place)?(&mut ()))
            });
            if let Some(chunk) = self.add(place, build) {
                chunk.level.paint_all();
                self.note_painted(&chunk);
            }
        }
        self.is_hurried.set(true);
        if self.is_running() && self.host.is_inside_tree() {
            self.resume_soon();
        }
    }

    /// Runs once in each frame while the world is in the tree.
    pub fn tick(&self, following: &Following) {
        match self.is_preview() {
            true => self.pacing.borrow_mut().begin_preview_frame(),
            false => self.pacing.borrow_mut().begin_frame(following.frame_budget_ms),
        }
        self.has_taken_step.set(false);
        self.take_aim(following);
        self.shift_origin_if_far(following);
        for chunk in self.chunks() {
            chunk.update_region(|| self.loaded.space(), |map| self.gone_spawns(map));
        }
        for chunk in self.nearest_first() {
            // A handler may have unloaded it, or taken the world out of the tree.
            if chunk.stage.get() == Stage::Settling
                && self.host.is_inside_tree()
                && chunk.has_settled()
            {
                chunk.stage.set(Stage::Ready);
                self.emit("chunk_ready", &[chunk.place.to_engine().to_variant()]);
            }
            if !self.is_running() {
                return;
            }
        }
        self.arrive_if_ready(following);
        self.work();
    }

    /// The deferred call that goes on with the work of a frame.
    pub fn resume(&self) {
        self.furnish_if_hurried();
        if self.pacing.borrow().has_budget_left() {
            self.work();
        }
    }

    /// Gives the chunks that were painted at once all their nodes.
    pub fn furnish_if_hurried(&self) {
        let chunks = if self.is_hurried.take() { self.nearest_first() } else { Vec::new() };
        for chunk in &chunks {
            while (Stage::Furnishing..Stage::Settling).contains(&chunk.stage.get())
                && self.is_running()
            {
                self.advance(chunk);
            }
        }
        chunks.first().inspect(|chunk| chunk.level.move_bodies_soon());
    }

    /// Takes one step, and more while the budget lasts.
    fn work(&self) {
        while self.is_running() {
            let step = self.step();
            if step == Step::Cells && self.is_running() {
                self.resume_soon();
            }
            if step != Step::Work || !self.pacing.borrow().has_budget_left() {
                break;
            }
        }
    }

    fn resume_soon(&self) {
        self.host.callable("_resume_world").call_deferred(&[]);
    }

    fn step(&self) -> Step {
        let chunks = self.nearest_first();
        let is_stale = |it: &&Rc<Chunk<B>>| {
            !is_in(&self.aim.borrow().kept, it.place) || !it.level.has_targets()
        };
        if let Some(chunk) = chunks.iter().find(is_stale) {
            self.unload(chunk);
            return Step::Work;
        }
        let unfinished = chunks.iter().find(|it| it.stage.get() < Stage::Settling);
        if self.prepare(unfinished.is_none()) {
            return Step::Work;
        }
        // Loading comes first, unless a fast player would leave more and more behind.
        let is_crowded = self.leaving.borrow().len() > self.aim.borrow().wanted.len();
        match unfinished.filter(|_| !is_crowded) {
            Some(chunk) => self.advance(chunk),
            None => self.erase(),
        }
    }

    /// Collects what the worker has made, and gives it more. Without a thread, a step of the work is
    /// done here if `may_wait`. Returns whether something was collected.
    fn prepare(&self, may_wait: bool) -> bool {
        if may_wait && !self.has_taken_step.get() {
            let deadline = self.pacing.borrow().deadline();
            let take =
                || take_step(&self.build_task, deadline) || take_step(&self.map_task, deadline);
            self.has_taken_step.set(self.shared.in_script.during(take));
        }
        let maps = finished(&self.map_task);
        let mut has_result = maps.is_some();
        match maps {
            Some((_, Ok(maps))) => self.maps.add(maps),
            Some((place, Err(error))) => self.fail(place, &error),
            None => {
                let build = finished(&self.build_task);
                has_result = build.map(|(place, build)| self.add(place, build)).is_some();
            }
        }
        let absent = if self.is_running() { self.absent() } else { Vec::new() };
        let use_thread = self.looks.properties.settings.use_thread || self.is_preview();
        let lacking =
            absent.iter().map(|&it| (it, self.maps.missing_for(it))).find(|it| !it.1.is_empty());
        if let Some((place, mut missing)) = lacking.filter(|_| is_free(&self.map_task)) {
            let use_thread = use_thread && !self.maps.world.has_script();
            missing.truncate(if use_thread { usize::MAX } else { 1 });
            self.map_task
                .set(Some((place, self.worker.start(use_thread, self.maps.work(missing)))));
        }
        let buildable = absent.first().filter(|&&it| self.maps.missing_for(it).is_empty());
        if let Some(&place) = buildable.filter(|_| is_free(&self.build_task)) {
            match self.build_work(place) {
                Ok(work) => self.build_task.set(Some((place, self.worker.start(use_thread, work)))),
                Err(error) => self.fail(place, &error),
            }
        }
        has_result
    }

    /// Paints one batch of cells, or adds one node.
    fn advance(&self, chunk: &Chunk<B>) -> Step {
        match chunk.stage.get() {
            Stage::Painting => {
                if chunk.level.paint_some() {
                    self.note_painted(chunk);
                }
                return Step::Cells;
            }
            Stage::Furnishing if chunk.level.add_next_scene() => {}
            Stage::Furnishing => chunk.stage.set(Stage::Spawning(0)),
            Stage::Spawning(_) if chunk.level.spawns.are_added() => {
                chunk.stage.set(Stage::Settling)
            }
            Stage::Spawning(index) => {
                chunk.stage.set(Stage::Spawning(index + 1));
                if let Some(node) = chunk.spawn(index, &self.loaded.spawns) {
                    let (spawn, place) = (DungeonMapSpawn::of(&node), chunk.place.to_engine());
                    self.emit(
                        "spawned",
                        &[node.to_variant(), spawn.to_variant(), place.to_variant()],
                    );
                }
            }
            Stage::Settling | Stage::Ready | Stage::Unloaded => {}
        }
        Step::Work
    }

    fn erase(&self) -> Step {
        let Some(eraser) = self.leaving.borrow().front().cloned() else { return Step::Nothing };
        if eraser.step() {
            eraser.finish();
            self.leaving.borrow_mut().retain(|it| !Rc::ptr_eq(it, &eraser));
        }
        Step::Cells
    }

    /// The wanted chunks that have no nodes yet, nearest first.
    fn absent(&self) -> Vec<Cell> {
        let (aim, failed) = (self.aim.borrow(), self.failed.borrow());
        aim.wanted
            .iter()
            .copied()
            .filter(|it| self.chunk(*it).is_none() && !failed.contains(it))
            .collect()
    }

    fn nearest_first(&self) -> Vec<Rc<Chunk<B>>> {
        let (aim, mut chunks) = (self.aim.borrow(), self.chunks());
        let rank = |place| aim.wanted.iter().position(|&it| it == place).unwrap_or(usize::MAX);
        chunks.sort_by_cached_key(|it| {
            if it.stage.get() == Stage::Ready { usize::MAX } else { rank(it.place) }
        });
        chunks
    }
}

fn is_in(rects: &[Rect], chunk: Cell) -> bool {
    rects.iter().any(|rect| rect.contains(chunk))
}

fn is_free<T>(slot: &ChunkTask<T>) -> bool {
    let task = slot.take();
    let is_free = task.is_none();
    slot.set(task);
    is_free
}

/// Returns whether `slot` has a task without a thread.
fn take_step<T>(slot: &ChunkTask<T>, deadline: Instant) -> bool {
    let task = slot.take();
    let step = task.as_ref().and_then(|(_, task)| task.next_step(Some(deadline)));
    slot.set(task);
    step.map(|step| step()).is_some()
}

/// Takes the result out of `slot`, if there is one.
fn finished<T>(slot: &ChunkTask<T>) -> Option<(Cell, Result<T>)> {
    let (place, task) = slot.take()?;
    let result = task.poll();
    slot.set(result.is_none().then_some((place, task)));
    Some((place, result?))
}
