//! What a generator does between calls: it waits for the worker, paints and spawns within the
//! frame's budget, and announces the level.
//!
//! The scene tree's `process_frame` drives the work, so it goes on in a paused game and while the
//! generator is outside the tree.

use std::mem::replace;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::driver::{self, emit, send};
use super::dungeon::Dungeon;
use super::machine::{Event, LevelState, Pace};
use super::state::{Generator, Work, with_state};
use super::{scripts, storeys};
use crate::backend::Backend;
use crate::level::Level;
use crate::util::tree;

/// The share of the progress that is done when painting starts.
const BEFORE_PAINTING: f32 = 0.25;
/// Full progress is kept for the moment when the map becomes current.
const BEFORE_THE_END: f32 = 0.99;

/// Runs once in each frame in which the generator has work.
pub fn tick<G: Generator>(this: &Gd<G>) {
    let budget_ms = this.bind().frame_budget_ms();
    with_state(this, |state| match state.machine.level().is_preview() {
        true => state.pacing.begin_preview_frame(),
        false => state.pacing.begin_frame(budget_ms),
    });
    let begin_frame: fn(&Gd<G>) = |this| send(this, Event::FrameBegan);
    for step in [
        work_without_thread,
        collect_result,
        resume,
        announce_progress,
        update_navigation,
        storeys::watch_spawns,
        begin_frame,
        stop_ticks_if_idle,
    ] {
        // Each step may run a handler that frees the node.
        if this.is_instance_valid() {
            step(this);
        }
    }
}

/// The deferred call that [`driver::resume_soon`] asks for.
pub fn resume_if_budget_left<G: Generator>(this: &Gd<G>) {
    if has_budget_left(this) {
        resume(this);
    }
}

/// Goes on with a level that a call has just begun.
pub fn follow_up<G: Generator>(this: &Gd<G>) {
    let spawns_now = |level: &LevelState<Rc<Dungeon<G::Backend>>>| match level {
        LevelState::Spawning(built) if built.origin.pace() == Pace::AtOnce => {
            !built.dungeon.level.as_ref().is_some_and(Level::must_spawn_later)
        }
        _ => false,
    };
    if this.is_instance_valid() && with_state(this, |state| spawns_now(state.machine.level())) {
        resume(this);
    }
    if this.is_instance_valid() {
        ask_for_tick(this);
    }
}

/// Has [`tick`] called when there can be work. Returns whether that is in the next frame.
pub fn ask_for_tick<G: Generator>(this: &Gd<G>) -> bool {
    let (is_generating, level) =
        with_state(this, |state| (state.machine.is_generating(), state.machine.level().clone()));
    let tick = this.callable("_tick_dungeon");
    match level {
        _ if is_generating => {}
        LevelState::Spawning(_) => {}
        LevelState::Settling(built) if is_ground_in_tree(&built.dungeon, &tick) => {}
        LevelState::Ready(built)
            if (built.dungeon.level.as_ref().is_some_and(Level::has_navigation_parts)
                || storeys::must_watch_spawns(this))
                && is_ground_in_tree(&built.dungeon, &tick) => {}
        _ => return false,
    }
    tree::call_every_frame(&tick);
    true
}

/// Outside the tree, another thread may own the generator, so no frame may touch it. `tick` is then
/// called when the ground comes back. A ground that was freed needs one more tick.
fn is_ground_in_tree(dungeon: &Dungeon<impl Backend>, tick: &Callable) -> bool {
    let ground = dungeon.level.as_ref().and_then(Level::ground).map(Gd::upcast::<Node>);
    let Some(mut ground) = ground.filter(|ground| !ground.is_inside_tree()) else { return true };
    if !ground.is_connected("tree_entered", tick) {
        ground.connect_flags("tree_entered", tick, ConnectFlags::ONE_SHOT | ConnectFlags::DEFERRED);
    }
    false
}

fn update_navigation<G: Generator>(this: &Gd<G>) {
    let dungeon = with_state(this, |state| state.dungeon());
    dungeon.iter().flat_map(|dungeon| &dungeon.level).for_each(Level::update_navigation);
}

fn stop_ticks_if_idle<G: Generator>(this: &Gd<G>) {
    if !ask_for_tick(this) {
        tree::stop_calling(&this.callable("_tick_dungeon"));
    }
}

fn work_without_thread<G: Generator>(this: &Gd<G>) {
    let work = with_state(this, |state| match state.machine.work()? {
        (_, Work::Background { task, .. }) => task.next_step(Some(state.pacing.deadline())),
        _ => None,
    });
    work.and_then(|work| scripts::calling(this, work));
}

/// Takes the worker's result, if there is one.
fn collect_result<G: Generator>(this: &Gd<G>) {
    let finished = with_state(this, |state| {
        let (id, work) = state.machine.work()?;
        let result = match work {
            Work::InCall => return None,
            Work::Background { task, .. } => task.poll()?,
            Work::Refused(error) => Err(error.clone()),
        };
        Some((id, replace(work, Work::InCall), result))
    });
    let Some((id, work, result)) = finished else { return };
    let output =
        if let Work::Background { output, .. } = work { output.map(|it| *it) } else { None };
    let event = match result {
        // Found now, a freed target costs the old level nothing.
        Ok(_) if output.as_ref().is_some_and(|output| !output.targets.are_alive()) => {
            Event::Failed(id, driver::target_freed())
        }
        Ok(result) => Event::Built(id, Rc::new(Dungeon::new(output, result, None, &[]))),
        Err(error) => Event::Failed(id, error),
    };
    send(this, event);
}

/// Paints one batch, or spawns one node and then more while the budget lasts.
fn resume<G: Generator>(this: &Gd<G>) {
    let spawning = || {
        with_state(this, |state| match state.machine.level() {
            LevelState::Spawning(built) => Some(built.id),
            _ => None,
        })
    };
    // A level that a handler begins in the meantime gets a deferred call of its own.
    let level = spawning();
    send(this, Event::BudgetLeft);
    while level.is_some()
        && this.is_instance_valid()
        && spawning() == level
        && has_budget_left(this)
    {
        send(this, Event::BudgetLeft);
    }
    if level.is_some() && this.is_instance_valid() {
        let dungeon = with_state(this, |state| state.dungeon());
        dungeon.iter().flat_map(|dungeon| &dungeon.level).for_each(Level::move_bodies_soon);
    }
}

fn has_budget_left<G: Generator>(this: &Gd<G>) -> bool {
    with_state(this, |state| {
        let pace = state.machine.level().newest().map(|built| built.origin.pace());
        pace == Some(Pace::AtOnce) || state.pacing.has_budget_left()
    })
}

fn announce_progress<G: Generator>(this: &Gd<G>) {
    let news = with_state(this, |state| {
        let ratio = match state.machine.work() {
            Some((_, Work::Background { task, output: None })) => task.progress() * BEFORE_THE_END,
            Some((_, Work::Background { task, .. })) => task.progress() * BEFORE_PAINTING,
            Some(_) => return None,
            None => match state.machine.level() {
                LevelState::Painting { new, .. } if !new.origin.is_preview() => {
                    let painted = new.dungeon.level.as_ref()?.painted_share();
                    BEFORE_PAINTING + painted * (BEFORE_THE_END - BEFORE_PAINTING)
                }
                _ => return None,
            },
        };
        state.pacing.new_progress(ratio)
    });
    if let Some(ratio) = news {
        emit(this, "progress_changed", &[ratio.to_variant()]);
    }
}
