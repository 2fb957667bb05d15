//! Sends events to a generator's machine, and runs the effects that it returns.
//!
//! An effect may run a script that calls the generator or frees it. So the node is bound only
//! during the step itself, and each effect first checks that it still applies.

use std::rc::Rc;

use dungeon_core::Error;
use godot::prelude::*;

use super::dungeon::Dungeon;
use super::machine::{Effect, Event, LevelEffect, Origin, Pace, RequestId};
use super::state::{Generator, GeneratorKind, Work, report, targets, with_state};
use super::{baked, copies, debug_view, storeys};
use crate::level::{Added, Level, OldNodes, Readiness, Targets};
use crate::resources::map::DungeonMapSpawn;
use crate::util::{log, y_sort};

type Backend<G> = <G as GeneratorKind>::Backend;
type Shared<G> = Rc<Dungeon<Backend<G>>>;

/// Does nothing if a script has freed the generator.
pub fn send<G: Generator>(this: &Gd<G>, event: Event<Work<Backend<G>>, Shared<G>>) {
    if !this.is_instance_valid() {
        return;
    }
    for effect in with_state(this, |state| state.machine.step(event)) {
        if this.is_instance_valid() && !with_state(this, |state| state.machine.is_stale(&effect)) {
            run(this, effect);
        }
    }
}

pub fn emit(this: &Gd<impl Generator>, signal: &str, arguments: &[Variant]) {
    this.clone().upcast::<Node>().emit_signal(signal, arguments);
}

/// Has the generator go on with its level at the end of the frame, after the engine's own
/// deferred updates.
pub fn resume_soon(this: &Gd<impl Generator>) {
    this.callable("_resume_dungeon").call_deferred(&[]);
}

/// Has the spawns drawn among the tiles of targets that are Y-sorted.
pub fn sort_spawns(this: &Gd<impl Generator>) {
    let Ok(Some(output)) = this.bind().output_settings() else { return };
    let mut parents = vec![output.spawn_parent];
    let baked = baked::nodes(this).into_iter().filter(|node| DungeonMapSpawn::of(node).is_some());
    parents.extend(baked.filter_map(|node| node.get_parent()));
    parents.dedup();
    for layer in (0..output.targets.list.len()).filter_map(|index| output.targets.layer(index)) {
        let layer = layer.upcast();
        parents.iter().for_each(|parent| y_sort::sort_children_with(parent, &layer));
    }
}

fn run<G: Generator>(this: &Gd<G>, effect: Effect<Shared<G>>) {
    match effect {
        Effect::Complete(id, dungeon) => {
            if let Some(completion) = with_state(this, |state| state.completions.remove(&id)) {
                completion.complete(dungeon.map(|dungeon| dungeon.map()));
            }
        }
        Effect::Stop(dungeon) => stop(this, &dungeon),
        Effect::Free(dungeon) => {
            dungeon.old_nodes.get().into_iter().for_each(|old| copies::free(this, old))
        }
        Effect::ClearTargets => {
            debug_view::show_map(this, None);
            targets(this).iter().for_each(Targets::clear);
            if this.is_instance_valid() {
                copies::free_copied(this);
            }
        }
        Effect::Report(error) => report(this, Some(&error)),
        Effect::EmitFailed(error) => {
            emit(this, "generation_failed", &[error.to_string().to_variant()]);
        }
        Effect::ForLevel(built, effect) => {
            run_for_level(this, built.id, built.origin, &built.dungeon, effect);
        }
    }
}

fn run_for_level<G: Generator>(
    this: &Gd<G>,
    id: RequestId,
    origin: Origin,
    dungeon: &Dungeon<Backend<G>>,
    effect: LevelEffect<Shared<G>>,
) {
    match (effect, &dungeon.level) {
        (LevelEffect::MakeCurrent, level) => {
            if !origin.is_preview() {
                dungeon.warnings.iter().for_each(log::warning);
                sort_spawns(this);
            }
            report(this, None);
            debug_view::show_map(this, dungeon.request.clone());
            storeys::show(this);
            // Queued before `generated`, so that the calls that its handlers defer find the spawns.
            if this.is_instance_valid() && level.as_ref().is_some_and(Level::must_spawn_later) {
                resume_soon(this);
            }
        }
        (LevelEffect::EmitFullProgress, _) => emit(this, "progress_changed", &[1.0.to_variant()]),
        (LevelEffect::EmitGenerated, _) => emit(this, "generated", &[dungeon.map().to_variant()]),
        (LevelEffect::EmitReady, _) => emit(this, "level_ready", &[dungeon.map().to_variant()]),
        (LevelEffect::Paint { old }, Some(level)) => {
            copies::free_copied(this);
            paint(this, id, origin.pace(), level, old.as_ref().and_then(|old| old.old_nodes.get()));
        }
        (LevelEffect::Spawn, Some(level)) => match level.add_next_node() {
            Added::Spawn(node) => {
                storeys::show_spawn(this, &node);
                if !origin.is_preview() && this.is_instance_valid() && node.is_instance_valid() {
                    let spawn = DungeonMapSpawn::of(&node);
                    emit(this, "spawned", &[node.to_variant(), spawn.to_variant()]);
                }
            }
            Added::Other => {}
            Added::All => {
                storeys::show_grounds(this);
                send(this, Event::Spawned(id));
            }
        },
        (LevelEffect::CheckSettled, Some(level)) => match level.readiness() {
            Readiness::Waiting => {}
            Readiness::Ready => send(this, Event::Settled(id)),
            Readiness::Never => send(this, Event::TargetFreed(id, target_freed())),
        },
        (_, None) => unreachable!("the machine paints, spawns and settles only levels"),
    }
}

fn stop<G: Generator>(this: &Gd<G>, dungeon: &Dungeon<Backend<G>>) {
    storeys::return_to_start(this, &dungeon.map().bind().map.clone());
    let mut old = dungeon.level.as_ref().map(Level::stop).unwrap_or_default();
    if dungeon.is_baked {
        baked::release(this, dungeon.spawn_count(), &mut old);
    }
    dungeon.old_nodes.get_or_init(|| old);
}

fn paint<G: Generator>(
    this: &Gd<G>,
    id: RequestId,
    pace: Pace,
    level: &Level<Backend<G>>,
    old: Option<&OldNodes>,
) {
    if !level.has_targets() {
        return send(this, Event::TargetFreed(id, target_freed()));
    }
    let has_freed = pace == Pace::Gradual && old.is_some_and(OldNodes::free_next);
    if !has_freed && level.add_storeys() {
        storeys::show_grounds(this);
    }
    let is_painted = match pace {
        Pace::AtOnce => {
            level.paint_all();
            true
        }
        Pace::Gradual => !has_freed && level.paint_some(),
    };
    if is_painted {
        send(this, Event::Painted(id));
    } else if this.is_instance_valid() {
        // The engine updates the written cells in a deferred call, which counts in the budget too.
        resume_soon(this);
    }
}

pub fn target_freed() -> Error {
    Error::Refused(
        "A target was freed before its level was painted. Call cancel() and clear() before you \
         free a target."
            .into(),
    )
}
