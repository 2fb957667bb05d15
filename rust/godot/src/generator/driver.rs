//! What a generator does when it is called.
//!
//! Signal handlers and the `_ready` of new children may call back into the generator, so nothing
//! here keeps the node bound while it emits or touches the tree.

use std::sync::Arc;

use dungeon_core::tiling::Art;
use dungeon_core::{Error, Map, Result, refuse};
use godot::classes::Engine;
use godot::global::{push_error, push_warning};
use godot::prelude::*;

use super::editing::{baked, preview};
use super::level::Level;
use super::order::{self, Order, Product, Stage};
use super::{Generator, Host, State, background, insight};
use crate::map::DungeonMap;
use crate::paint::{Easel, Medium, Targets};
use crate::spawn;

pub fn generate<H: Host>(this: &Gd<H>) -> Option<Gd<DungeonMap>> {
    let seed = this.bind().settings().next_seed();
    carry_out(this, order::for_seed(this, seed), None, &[])
}

pub fn apply<H: Host>(this: &Gd<H>, map: Option<Gd<DungeonMap>>, skipped: &[i64]) -> bool {
    let mut indexes = Vec::new();
    let order = (|| {
        let core = map.as_ref().map(|map| map.bind().map.clone());
        let Some(core) = core.filter(|map| map.size().area() > 0) else {
            refuse!("apply() got no map, or an empty one. Pass one that a generator made.");
        };
        let count = core.spawns().len();
        for &index in skipped {
            match usize::try_from(index) {
                Ok(index) if index < count => indexes.push(index),
                _ => refuse!(
                    "skipped_spawns has {index}, but the map's spawns count from 0 to {}. Pass the list that was kept for this map.",
                    count - 1
                ),
            }
        }
        order::for_map(this, core)
    })();
    carry_out(this, order, map, &indexes).is_some()
}

pub fn clear<H: Host>(this: &Gd<H>) {
    preview::remove(this);
    baked::dissolve(this);
    remove_level(this);
    state(this, |state| {
        (state.pending, state.map) = (None, None);
        state.insight.reset(None);
    });
    insight::redraw_soon(this);
    targets(this).iter().for_each(Targets::clear);
}

/// Paints the current map into any layer.
pub fn fill<M: Medium>(
    this: &Gd<impl Generator>,
    layer: Option<Gd<M::Layer>>,
    theme: Option<Gd<M::Theme>>,
) -> bool {
    let map = state(this, |state| state.current_map());
    let filled = (|| {
        let Some(map) = map else {
            refuse!("There is no map to paint yet. Call generate() or apply() first.")
        };
        let Some(layer) = layer else {
            refuse!("The node to fill is null. Pass a {}.", M::Layer::class_id())
        };
        let easel = Easel::new(
            Targets::<M>::new(layer.clone().upcast(), [Some(layer), None, None]),
            theme,
        )?;
        let painting = easel.art.paint(&map.bind().map)?;
        easel.show(&painting);
        warn(&painting.warnings);
        Ok(())
    })();
    report(this, filled.as_ref().err());
    filled.is_ok()
}

/// The first target, unless one was freed.
pub fn ground<H: Host>(this: &Gd<H>) -> Option<Gd<<H::Medium as Medium>::Layer>> {
    Some(targets(this)?.ground())
}

/// Makes the node's own layer if it needs one. A child's `_ready` may ask where a cell is, and by
/// then the node takes no new children.
pub fn enter<H: Host>(this: &Gd<H>) {
    targets(this).iter().for_each(Targets::make_ground);
    if Engine::singleton().is_editor_hint() {
        preview::enter(this);
    } else if state(this, |state| state.level.is_some()) {
        background::wake(this);
    }
}

/// The deferred half of `_ready`.
pub fn start<H: Host>(this: &Gd<H>) {
    if Engine::singleton().is_editor_hint() {
        return;
    }
    let is_wanted = this.bind().settings().generate_on_ready;
    match state(this, |state| (state.was_asked, state.core_map())) {
        (true, _) => {}
        (false, Some(baked)) => keep_baked(this, baked),
        (false, None) if is_wanted => drop(generate(this)),
        (false, None) => {}
    }
    if this.is_instance_valid() {
        H::scene_started(this);
    }
}

/// Gives a baked level its navigation, and announces it like a new one.
fn keep_baked<H: Host>(this: &Gd<H>, core: Arc<Map>) {
    let map = state(this, |state| state.current_map());
    match order::for_baked(this, core).and_then(|(stage, work)| Ok((stage, work.run(&mut ())?))) {
        Ok((stage, product)) => {
            drop(show(this, stage, Product { painting: None, ..product }, map, &[]))
        }
        Err(error) => fail(this, &error),
    }
}

/// Binds the node for just as long as `change` runs, which must not touch the tree.
pub fn state<G: Generator, T>(this: &Gd<G>, change: impl FnOnce(&mut State<G::Medium>) -> T) -> T {
    change(this.clone().bind_mut().state())
}

/// Emits a signal, unless an earlier handler freed the node or the level is only a preview.
pub fn emit(this: &Gd<impl Generator>, signal: &str, arguments: &[Variant]) {
    if this.is_instance_valid() && !is_previewing(this) {
        this.clone().upcast::<Node>().emit_signal(signal, arguments);
    }
}

fn is_previewing(this: &Gd<impl Generator>) -> bool {
    state(this, |state| state.preview.is_shown)
}

pub fn targets<H: Host>(this: &Gd<H>) -> Option<Targets<H::Medium>> {
    Some(this.bind().scenery().ok()??.targets)
}

/// Does an order at once, in place of any that the worker has.
fn carry_out<H: Host>(
    this: &Gd<H>,
    order: Result<Order<H::Medium>>,
    map: Option<Gd<DungeonMap>>,
    skipped: &[usize],
) -> Option<Gd<DungeonMap>> {
    preview::remove(this);
    state(this, |state| (state.pending, state.was_asked) = (None, true));
    let made = order.and_then(|(stage, work)| Ok((stage, work.run(&mut ())?)));
    let (stage, product) = made.inspect_err(|error| fail(this, error)).ok()?;
    baked::dissolve(this);
    Some(show(this, stage, product, map, skipped))
}

/// Replaces the level at once.
pub fn show<H: Host>(
    this: &Gd<H>,
    stage: Option<Stage<H::Medium>>,
    product: Product<H::Medium>,
    map: Option<Gd<DungeonMap>>,
    skipped: &[usize],
) -> Gd<DungeonMap> {
    remove_level(this);
    if let Some((stage, painting)) = stage.as_ref().zip(product.painting.as_ref()) {
        stage.easel.show(painting);
    }
    let is_shown = stage.as_ref().is_some_and(|stage| stage.spawn_parent.is_inside_tree());
    let map = adopt(this, stage, product, map, skipped);
    if is_shown {
        // The caller may be a physics callback, in which no body can enter the tree.
        background::resume_soon(this);
        background::wake(this);
    }
    emit(this, "generated", &[map.to_variant()]);
    while !is_shown && this.is_instance_valid() && background::grow(this) {}
    map
}

/// Makes a painted map the current one. `map` is its resource, if it has one already.
pub fn adopt<H: Host>(
    this: &Gd<H>,
    stage: Option<Stage<H::Medium>>,
    product: Product<H::Medium>,
    map: Option<Gd<DungeonMap>>,
    skipped: &[usize],
) -> Gd<DungeonMap> {
    if !is_previewing(this) {
        warn(&product.warnings);
    }
    let level = stage.map(|stage| Level::new(stage, product.map.clone(), product.mesh, skipped));
    let map = map.unwrap_or_else(|| DungeonMap::wrap(product.map, product.warnings));
    state(this, |state| {
        (state.map, state.level, state.was_asked) = (Some(map.clone()), level, true);
        state.insight.reset(product.request);
    });
    insight::redraw_soon(this);
    report(this, None);
    map
}

pub fn fail(this: &Gd<impl Generator>, error: &Error) {
    report(this, Some(error));
    emit(this, "generation_failed", &[error.to_string().to_variant()]);
}

pub fn remove_level<H: Host>(this: &Gd<H>) {
    let nodes = state(this, |state| {
        state.end_level();
        std::mem::take(&mut state.leftovers)
    });
    nodes.into_iter().for_each(spawn::retire);
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| push_warning(&[warning.to_variant()]));
}

/// Sets the last error, and logs it if there is one.
pub fn report(this: &Gd<impl Generator>, error: Option<&Error>) {
    let message = GString::from(&error.map(Error::to_string).unwrap_or_default());
    state(this, |state| state.last_error = message.clone());
    if error.is_some() {
        push_error(&[message.to_variant()]);
    }
}
