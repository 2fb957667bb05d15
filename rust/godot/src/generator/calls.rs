//! What a generator does when a script or the engine calls it.

use std::rc::Rc;

use dungeon_core::base::check;
use dungeon_core::map::EditedMap;
use dungeon_core::{Cell, Error, Result, refuse};
use godot::prelude::*;

use super::completion::Completion;
use super::driver::{send, target_freed};
use super::dungeon::Dungeon;
use super::machine::{Event, Origin};
use super::pacing::MAX_BUDGET_MS;
use super::request::{self, LevelRequest};
use super::state::{Generator, Work, report, targets, with_state};
use super::{baked, frames, scripts, threads};
use crate::backend::{Backend, PaintBackend};
use crate::level;
use crate::resources::map::DungeonMap;

/// False, after an error, if `method` may not change the level from this thread, or just now.
pub fn may_change_level(this: &Gd<impl Generator>, method: &str) -> bool {
    let checked = threads::check_level(this, method).and(scripts::check_not_calling(this, method));
    checked.inspect_err(|error| report(this, Some(error))).is_ok()
}

/// What `generate_async()` returns for a call that it does not serve.
pub fn no_map() -> Signal {
    Completion::new().signal()
}

pub fn generate<G: Generator>(this: &Gd<G>) -> Option<Gd<DungeonMap>> {
    let seed = this.bind().settings().next_seed();
    build_now(this, Origin::Direct, request::for_seed(this, seed), None, &[])
}

pub fn generate_async<G: Generator>(this: &Gd<G>) -> Signal {
    let (settings, budget_ms) = (this.bind().settings(), this.bind().frame_budget_ms());
    let request = check::within("frame_budget_ms", budget_ms, 0.0..=MAX_BUDGET_MS)
        .and_then(|()| request::for_seed(this, settings.next_seed()));
    let completion = Completion::new();
    let signal = completion.signal();
    let event = with_state(this, |state| {
        let work = match request {
            Ok(LevelRequest { output, build }) => {
                let use_thread = settings.use_thread && !build.has_script();
                let task = state
                    .worker
                    .start(use_thread, async |observer| build.run_with_pauses(observer).await);
                Work::Background { task, output: output.map(Box::new) }
            }
            Err(error) => Work::Refused(error),
        };
        let id = state.machine.new_id();
        state.completions.insert(id, completion);
        state.pacing.restart_progress();
        Event::Requested(id, Origin::Async, work)
    });
    send(this, event);
    frames::follow_up(this);
    signal
}

pub fn apply<G: Generator>(this: &Gd<G>, map: Option<Gd<DungeonMap>>, skipped: &[i64]) -> bool {
    let (request, skipped) = match check_applied(map.as_ref(), skipped) {
        Ok((core, skipped)) => (request::for_map(this, core), skipped),
        Err(error) => (Err(error), Vec::new()),
    };
    build_now(this, Origin::Direct, request, map, &skipped).is_some()
}

/// The deferred half of `_ready` in a game.
pub fn start<G: Generator>(this: &Gd<G>) {
    let is_wanted = this.bind().settings().generate_on_ready;
    let (has_had_request, baked) = with_state(this, |state| {
        (state.machine.has_had_request(), state.map().zip(state.core_map()))
    });
    match baked {
        _ if has_had_request => {}
        Some((map, core)) => {
            let gone = gone_spawns(this);
            build_now(this, Origin::Baked, request::for_baked(this, core), Some(map), &gone);
        }
        None if is_wanted => drop(generate(this)),
        None => {}
    }
    if this.is_instance_valid() {
        G::scene_started(this);
    }
}

pub fn set_baked_map<G: Generator>(this: &Gd<G>, map: Option<Gd<DungeonMap>>) {
    send(this, Event::BakedSet(map.map(Dungeon::baked).map(Rc::new)));
}

/// Paints one storey of the current map into any layer.
pub fn fill<B: Backend>(
    this: &Gd<impl Generator>,
    layer: Option<Gd<B::Layer>>,
    theme: Option<Gd<B::Theme>>,
    storey: i64,
) -> bool {
    let filled = current_map(this).and_then(|map| {
        let Some(layer) = layer else {
            refuse!("The node to fill is null. Pass a {}.", B::Layer::class_id());
        };
        let method = format!("fill_{}", B::TARGETS[0]);
        let map =
            map.storey(map.check_storey(storey).map_err(|it| it.within(format!("{method}()")))?)?;
        threads::check_node(layer.upcast_ref(), &method)?;
        let chosen = request::settings_for(this, &map)?;
        level::fill::<B>(
            layer,
            theme,
            &chosen.pieces()?,
            &chosen.roles,
            &chosen.surface_ids(Some(&map)),
            &map,
        )
    });
    report(this, filled.as_ref().err());
    filled.is_ok()
}

/// The layer of the floor, unless a target was freed.
pub fn ground<G: Generator>(this: &Gd<G>) -> Option<Gd<<G::Backend as PaintBackend>::Layer>> {
    Some(targets(this)?.ground())
}

/// As [`Level::floor_height`](level::Level::floor_height), on one storey of the current level.
pub fn floor_height(this: &Gd<impl Generator>, cell: Cell, storey: usize) -> Option<f32> {
    with_state(this, |state| state.dungeon())?.level.as_ref()?.storey(storey).floor_height(cell)
}

pub fn spawn_node<G: Generator>(this: &Gd<G>, index: i64) -> Option<Gd<Node>> {
    let (dungeon, index) = (with_state(this, |state| state.dungeon())?, index.try_into().ok()?);
    match dungeon.has_baked_nodes() {
        true => baked::spawn_node(this, index),
        false => dungeon.level.as_ref()?.spawns.node(index),
    }
}

/// The index and the node of each spawn of the current level that got a node.
pub fn spawn_nodes<G: Generator>(this: &Gd<G>) -> Vec<(usize, InstanceId)> {
    let Some(dungeon) = with_state(this, |state| state.dungeon()) else { return Vec::new() };
    match dungeon.has_baked_nodes() {
        true => baked::spawn_nodes(this),
        false => dungeon.level.iter().flat_map(|level| level.spawns.made()).collect(),
    }
}

/// Whether a spawn of the current map has a node or is still to get one. Makes no node.
pub fn has_spawn<G: Generator>(this: &Gd<G>, index: usize) -> bool {
    let Some(dungeon) = with_state(this, |state| state.dungeon()) else { return false };
    match &dungeon.level {
        Some(level) if !dungeon.is_baked && dungeon.old_nodes.get().is_none() => {
            level.spawns.has(index)
        }
        _ => !gone_spawns(this).contains(&index),
    }
}

/// The spawns of the current map that were skipped, or whose nodes the game has freed.
pub fn gone_spawns<G: Generator>(this: &Gd<G>) -> Vec<usize> {
    let Some(dungeon) = with_state(this, |state| state.dungeon()) else { return Vec::new() };
    match (dungeon.old_nodes.get(), &dungeon.level) {
        (Some(old), _) => old.gone_spawns(),
        _ if dungeon.is_baked => baked::gone_spawns(this, dungeon.spawn_count()),
        (None, Some(level)) => level.spawns.gone().collect(),
        (None, None) => Vec::new(),
    }
}

fn current_map(this: &Gd<impl Generator>) -> Result<EditedMap> {
    match with_state(this, |state| state.map()) {
        Some(map) => Ok(map.bind().map.clone()),
        None => refuse!("There is no map to paint yet. Call generate() or apply() first."),
    }
}

/// The arguments of `apply()` as the core's map and indexes into its spawns.
fn check_applied(map: Option<&Gd<DungeonMap>>, skipped: &[i64]) -> Result<(EditedMap, Vec<usize>)> {
    let Some(map) = map.map(|map| map.bind().map.clone()).filter(|map| map.size().area() > 0)
    else {
        refuse!("apply() got no map, or an empty one. Pass one that a generator made.");
    };
    if map.original().as_storey().is_some() {
        refuse!("apply() got one storey of a level. Pass the map of the whole level.");
    }
    if map.original().chunk().is_some() {
        refuse!(
            "apply() got a chunk of a world, which has no exit. Pass a map that a generator made."
        );
    }
    let count = map.original().spawns().len();
    let check = |&index: &i64| match usize::try_from(index) {
        Ok(index) if index < count => Ok(index),
        _ => refuse!(
            "skipped_spawns has {index}, but the map's spawns count from 0 to {}. Pass the list \
             that was kept for this map.",
            count - 1
        ),
    };
    let skipped =
        skipped.iter().map(check).chain(map.buried_spawns().map(Ok)).collect::<Result<_>>()?;
    Ok((map, skipped))
}

/// Serves a request on this thread, in place of any that the worker has. `map` is the resource of
/// the request's map, if that map has one already.
fn build_now<G: Generator>(
    this: &Gd<G>,
    origin: Origin,
    request: Result<LevelRequest<G::Backend>>,
    map: Option<Gd<DungeonMap>>,
    skipped_spawns: &[usize],
) -> Option<Gd<DungeonMap>> {
    let id = with_state(this, |state| state.machine.new_id());
    send(this, Event::Requested(id, origin, Work::InCall));
    let built = request.and_then(|LevelRequest { output, build }| {
        let use_thread = this.bind().settings().use_thread;
        let run = || build.without_spawns(skipped_spawns).run(use_thread);
        let result = scripts::calling(this, run).ok_or(Error::Cancelled)??;
        if output.as_ref().is_some_and(|output| !output.targets.are_alive()) {
            return Err(target_freed());
        }
        let dungeon = Dungeon::new(output, result, map, skipped_spawns);
        Ok(Dungeon { is_baked: origin == Origin::Baked, ..dungeon })
    });
    let map = built.as_ref().ok().map(|dungeon| dungeon.map());
    match built {
        Ok(dungeon) => send(this, Event::Built(id, Rc::new(dungeon))),
        Err(error) => send(this, Event::Failed(id, error)),
    }
    frames::follow_up(this);
    map
}
