//! What a generator does when it is called.
//!
//! Signal handlers and the `_ready` of new children may call back into the generator, so nothing
//! here keeps the node bound while it emits or touches the tree.

use std::sync::Arc;

use dungeon_core::tiling::Art;
use dungeon_core::{Error, Map, Result, refuse};
use godot::classes::Engine;
use godot::global::push_warning;
use godot::prelude::*;

use super::{Generator, Host};
use crate::map::DungeonMap;
use crate::paint::{Easel, Medium, Targets};

pub fn generate<H: Host>(this: &Gd<H>) -> Option<Gd<DungeonMap>> {
    let settings = this.bind().settings();
    let made = (|| {
        let request = settings.request(settings.next_seed())?;
        let easel = easel(this)?;
        let map = Arc::new(dungeon_core::generate(&request)?);
        let warnings = paint(easel.as_ref(), &map)?;
        Ok(DungeonMap::wrap(map, warnings))
    })();
    conclude(this, made)
}

pub fn apply<H: Host>(this: &Gd<H>, map: Option<Gd<DungeonMap>>) -> bool {
    let shown = (|| {
        let Some(map) = map.filter(|map| map.bind().map.size().area() > 0) else {
            refuse!("apply() got no map, or an empty one. Pass one that a generator made.");
        };
        let core = map.bind().map.clone();
        paint(easel(this)?.as_ref(), &core)?;
        Ok(map)
    })();
    conclude(this, shown).is_some()
}

pub fn clear<H: Host>(this: &Gd<H>) {
    let targets = this.bind().targets();
    if let Ok(Some(targets)) = targets {
        targets.clear();
    }
    this.clone().bind_mut().state().map = None;
}

/// Paints the current map into any layer.
pub fn fill<M: Medium>(
    this: &Gd<impl Generator>,
    layer: Option<Gd<M::Layer>>,
    theme: Option<Gd<M::Theme>>,
) -> bool {
    let map = this.clone().bind_mut().state().map.clone();
    let filled = (|| {
        let Some(map) = map else {
            refuse!("There is no map to paint yet. Call generate() or apply() first.")
        };
        let Some(layer) = layer else {
            refuse!("The node to fill is null. Pass a {}.", M::Layer::class_id())
        };
        let targets = Targets::<M>::new(layer.clone().upcast(), [Some(layer), None, None]);
        let map = map.bind().map.clone();
        paint(Some(&Easel::new(targets, theme)?), &map)
    })();
    report(this, filled).is_some()
}

/// The first target, unless one was freed.
pub fn ground<H: Host>(this: &Gd<H>) -> Option<Gd<<H::Medium as Medium>::Layer>> {
    let targets = this.bind().targets();
    Some(targets.ok()??.ground())
}

/// Makes the node's own layer if it needs one. A child's `_ready` may ask where a cell is, and by
/// then the node takes no new children.
pub fn enter<H: Host>(this: &Gd<H>) {
    let targets = this.bind().targets();
    if let Ok(Some(targets)) = targets {
        targets.make_ground();
    }
}

/// The deferred half of `_ready`.
pub fn start<H: Host>(this: &Gd<H>) {
    if Engine::singleton().is_editor_hint() {
        return;
    }
    let is_wanted = this.bind().settings().generate_on_ready;
    if is_wanted && !this.clone().bind_mut().state().was_asked {
        generate(this);
    }
    if this.is_instance_valid() {
        H::scene_started(this);
    }
}

fn easel<H: Host>(this: &Gd<H>) -> Result<Option<Easel<H::Medium>>> {
    let (targets, theme) = (this.bind().targets()?, this.bind().theme());
    targets.map(|targets| Easel::new(targets, theme)).transpose()
}

/// Shows `map` and returns what its painting fell short of.
fn paint<M: Medium>(easel: Option<&Easel<M>>, map: &Map) -> Result<Vec<String>> {
    let Some(easel) = easel else { return Ok(Vec::new()) };
    let painting = easel.art.paint(map)?;
    easel.show(&painting);
    painting.warnings.iter().for_each(|warning| push_warning(&[warning.to_variant()]));
    Ok(painting.warnings)
}

/// Keeps the map of a finished request and announces it, or its failure.
fn conclude(this: &Gd<impl Generator>, result: Result<Gd<DungeonMap>>) -> Option<Gd<DungeonMap>> {
    let mut node = this.clone().upcast::<Node>();
    this.clone().bind_mut().state().was_asked = true;
    let message = result.as_ref().err().map(Error::to_string).unwrap_or_default();
    let Some(map) = report(this, result) else {
        node.emit_signal("generation_failed", &[message.to_variant()]);
        return None;
    };
    this.clone().bind_mut().state().map = Some(map.clone());
    node.emit_signal("generated", &[map.to_variant()]);
    Some(map)
}

/// Sets the last error, and logs it if there is one.
fn report<T>(this: &Gd<impl Generator>, result: Result<T>) -> Option<T> {
    let message = result.as_ref().err().map(Error::to_string).unwrap_or_default();
    this.clone().bind_mut().state().last_error = GString::from(&message);
    if result.is_err() {
        godot::global::push_error(&[message.to_variant()]);
    }
    result.ok()
}
