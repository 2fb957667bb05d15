//! What a generator does between calls: it waits for the worker, paints and spawns within the
//! frame's budget, and announces the level.
//!
//! The scene tree's `process_frame` drives it, so it goes on in a paused game and outside the tree.

use std::time::{Duration, Instant};

use dungeon_core::{Result, check};
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

use super::driver::{self, emit, state};
use super::editing::{baked, preview};
use super::level::Step;
use super::order::{self, Product, Stage, Started};
use super::ticket::Ticket;
use super::{Dimension, Host};
use crate::map::DungeonMapSpawn;
use crate::nodes;
use crate::paint::Repaint;

/// The share of the progress that is done when painting starts.
const BEFORE_PAINTING: f32 = 0.25;

/// A request that the worker has. The old level is still whole.
pub struct Pending<M: Dimension> {
    ticket: Ticket,
    /// Settings that cannot be read fail as late as any others, after the call has returned.
    order: Result<Started<M>>,
}

/// A request that is being painted. Only a newer level can stop it.
pub struct Building<M: Dimension> {
    /// Nobody awaits a preview.
    ticket: Option<Ticket>,
    stage: Stage<M>,
    product: Product<M>,
    repaint: Repaint<M>,
}

/// The time spent on this frame's work.
#[derive(Default)]
pub struct Pace {
    deadline: Option<Instant>,
    /// The progress that was last announced.
    told: f32,
}

pub fn generate_async<H: Host>(this: &Gd<H>) -> Signal {
    preview::remove(this);
    let settings = this.bind().settings();
    let order = check::within("frame_budget_ms", this.bind().frame_budget_ms(), 0.0..=60_000.0)
        .and_then(|()| order::for_seed(this, settings.next_seed()));
    let ticket = Ticket::new();
    let signal = ticket.signal();
    state(this, |state| {
        let start = |(stage, work): order::Order<_>| {
            (stage, state.worker.start(settings.use_thread, |observer| work.run(observer)))
        };
        state.pending = Some(Pending { ticket, order: order.map(start) });
        state.was_asked = true;
        state.pace.told = -1.0;
    });
    wake(this);
    signal
}

/// Has [`tick`] called on every frame until there is nothing left to do.
pub fn wake<H: Host>(this: &Gd<H>) {
    let tick = this.callable("_tick_dungeon");
    match tree() {
        Some(mut tree) if !tree.is_connected("process_frame", &tick) => {
            tree.connect("process_frame", &tick);
        }
        Some(_) => {}
        // The main loop's own script is still being made.
        None => tick.call_deferred(&[]),
    }
}

/// Has [`resume_if_time`] called once the engine has done the updates that it has put off so far.
pub fn resume_soon<H: Host>(this: &Gd<H>) {
    this.callable("_resume_dungeon").call_deferred(&[]);
}

pub fn tick<H: Host>(this: &Gd<H>) {
    let budget =
        Duration::try_from_secs_f64(this.bind().frame_budget_ms() / 1000.0).unwrap_or_default();
    state(this, |state| state.pace.deadline = Instant::now().checked_add(budget));
    let steps: [fn(&Gd<H>); 6] = [preview::poll, collect, resume, tell_progress, announce, rest];
    for step in steps {
        // Each may run a handler that frees the node.
        if this.is_instance_valid() {
            step(this);
        }
    }
}

/// Paints or spawns a little, and more while the frame's budget lasts.
fn resume<H: Host>(this: &Gd<H>) {
    let is_painting = paint(this);
    if !is_painting {
        while grow(this) && may_go_on(this) {}
    }
}

/// Goes on after the engine's own update of the last cells, so that it counts in the budget too.
pub fn resume_if_time<H: Host>(this: &Gd<H>) {
    if may_go_on(this) {
        resume(this);
    }
}

fn may_go_on<H: Host>(this: &Gd<H>) -> bool {
    this.is_instance_valid()
        && state(this, |state| {
            let is_gradual = state.level.as_ref().is_none_or(|level| level.is_gradual);
            !is_gradual || state.pace.deadline.is_some_and(|deadline| Instant::now() < deadline)
        })
}

/// Takes the worker's result, if there is one.
fn collect<H: Host>(this: &Gd<H>) {
    let finished = state(this, |state| {
        let product = match &state.pending.as_ref()?.order {
            Ok((_, task)) => task.poll()?,
            Err(error) => Err(error.clone()),
        };
        let Pending { ticket, order } = state.pending.take()?;
        Some((ticket, order.ok().and_then(|(stage, _)| stage), product))
    });
    let Some((ticket, stage, product)) = finished else { return };
    match product {
        Ok(product) => {
            baked::dissolve(this);
            build(this, Some(ticket), stage, product);
        }
        Err(error) => driver::fail(this, &error),
    }
}

/// Begins to replace the level.
pub fn build<H: Host>(
    this: &Gd<H>,
    ticket: Option<Ticket>,
    stage: Option<Stage<H::Medium>>,
    mut product: Product<H::Medium>,
) {
    let Some((stage, painting)) = stage.zip(product.painting.take()) else {
        return finish(this, ticket, None, product);
    };
    state(this, |state| {
        state.end_level();
        state.building = Some(Building { ticket, stage, product, repaint: Repaint::new(painting) });
    });
}

/// Takes one step of the painting, if there is one under way.
fn paint<H: Host>(this: &Gd<H>) -> bool {
    if state(this, |state| state.building.is_none()) {
        return false;
    }
    resume_soon(this);
    // No old node is running now, so it can go at once, and its cost counts in this frame.
    if let Some(id) = state(this, |state| state.leftovers.pop()) {
        Gd::<Node>::try_from_instance_id(id).into_iter().for_each(Gd::free);
        return true;
    }
    let Some(mut building) = state(this, |state| state.building.take()) else { return false };
    match building.repaint.step(&building.stage.easel) {
        Err(error) => driver::fail(this, &error),
        Ok(()) if building.repaint.is_done() => {
            finish(this, building.ticket, Some(building.stage), building.product)
        }
        Ok(()) => state(this, |state| state.building = Some(building)),
    }
    true
}

fn finish<H: Host>(
    this: &Gd<H>,
    ticket: Option<Ticket>,
    stage: Option<Stage<H::Medium>>,
    product: Product<H::Medium>,
) {
    let is_last = state(this, |state| state.pending.is_none());
    let map = driver::adopt(this, stage, product, None, &[]);
    state(this, |state| state.level.iter_mut().for_each(|level| level.is_gradual = true));
    ticket.into_iter().for_each(|ticket| ticket.redeem(map.clone()));
    if is_last {
        emit(this, "progress_changed", &[1.0.to_variant()]);
    }
    emit(this, "generated", &[map.to_variant()]);
}

/// Takes one step of the navigation and the spawns, if any is left.
pub fn grow<H: Host>(this: &Gd<H>) -> bool {
    let step =
        state(this, |state| Some(state.level.as_mut().filter(|level| level.is_growing())?.step()));
    match step {
        None => return false,
        Some(Step::Nothing) => {}
        Some(Step::AddRegion { region, ground }) => {
            nodes::add_internal(&ground, region, "DungeonNavigation")
        }
        Some(Step::Spawn(crowd)) => {
            if let Some(node) = crowd.enter_next() {
                emit(
                    this,
                    "spawned",
                    &[node.to_variant(), DungeonMapSpawn::of(&node).to_variant()],
                );
            }
        }
    }
    true
}

fn tell_progress<H: Host>(this: &Gd<H>) {
    let news = state(this, |state| {
        let ratio = match (&state.pending, &state.building) {
            (Some(Pending { order: Ok((None, task)), .. }), _) => task.progress() * 0.99,
            (Some(Pending { order: Ok((_, task)), .. }), _) => task.progress() * BEFORE_PAINTING,
            (None, Some(building)) => {
                BEFORE_PAINTING + building.repaint.progress() * (0.99 - BEFORE_PAINTING)
            }
            _ => return None,
        };
        (std::mem::replace(&mut state.pace.told, ratio) != ratio).then_some(ratio)
    });
    news.into_iter().for_each(|ratio| emit(this, "progress_changed", &[ratio.to_variant()]));
}

fn announce<H: Host>(this: &Gd<H>) {
    if let Some(map) =
        state(this, |state| state.level.as_mut()?.becomes_ready().then(|| state.current_map()))
    {
        emit(this, "level_ready", &[map.to_variant()]);
    }
}

/// Stops the ticks if there is nothing left to do.
fn rest<H: Host>(this: &Gd<H>) {
    let is_busy = state(this, |state| {
        state.is_generating() || state.level.as_ref().is_some_and(|level| !level.is_ready())
    });
    let tick = this.callable("_tick_dungeon");
    match tree() {
        Some(_) if is_busy || preview::is_edited(&this.clone().upcast()) => wake(this),
        Some(mut tree) if tree.is_connected("process_frame", &tick) => {
            tree.disconnect("process_frame", &tick)
        }
        _ => {}
    }
}

fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}
