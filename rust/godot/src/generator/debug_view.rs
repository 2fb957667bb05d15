//! A generator's overlays and step playback.

use std::rc::Rc;

use dungeon_core::Request;
use dungeon_core::debug::playback::Recording;
use godot::classes::Tween;
use godot::prelude::*;

use super::state::{Generator, with_state};
use super::{scripts, storeys};
use crate::backend::storey_ground;

/// Points the view to the current map. `request` is what made that map, if it is known.
pub fn show_map<G: Generator>(this: &Gd<G>, request: Option<Request>) {
    with_state(this, |state| state.debug_view.reset(request));
    redraw_soon(this);
}

/// Has the overlays follow an edit.
pub fn show_edit<G: Generator>(this: &Gd<G>) {
    with_state(this, |state| state.debug_view.outdate());
    redraw_soon(this);
}

/// Has [`redraw`] called at the end of the frame, if there is anything to draw or to remove.
pub fn redraw_soon<G: Generator>(this: &Gd<G>) {
    if with_state(this, |state| state.debug_view.is_active()) {
        this.callable("_redraw_dungeon").call_deferred(&[]);
    }
}

pub fn redraw<G: Generator>(this: &Gd<G>) {
    record_for_playback(this);
    if !this.is_instance_valid() {
        return;
    }
    let (map, storey) = (with_state(this, |state| state.core_map()), storeys::shown_storey(this));
    let map = map.map(|map| map.whole().clone());
    let Some(change) =
        with_state(this, |state| state.debug_view.next_change(map.as_deref(), storey))
    else {
        return;
    };
    let on = map.as_ref().and_then(|map| {
        let ground = storeys::level_ground(this)?;
        match map.storey_map(storey) {
            Some(own) => Some((storey_ground(&ground, storey)?, own)),
            None => Some((ground, map)),
        }
    });
    let nodes = change.apply::<G::Backend>(on.as_ref().map(|(ground, map)| (ground, &***map)));
    if this.is_instance_valid() {
        with_state(this, |state| state.debug_view.nodes.extend(nodes));
    }
}

pub fn step_names<G: Generator>(this: &Gd<G>) -> PackedStringArray {
    let names = |recording: Rc<Recording>| recording.labels().map(GString::from).collect();
    recording(this).map(names).unwrap_or_default()
}

/// The index of the step that the playback is at. `None` at its end.
pub fn current_step<G: Generator>(this: &Gd<G>) -> Option<usize> {
    record_for_playback(this);
    this.is_instance_valid().then(|| with_state(this, |state| state.debug_view.step()))?
}

pub fn show_step<G: Generator>(this: &Gd<G>, index: i64) {
    if let Some(mut tween) = with_state(this, |state| state.debug_view.tween.take()) {
        tween.kill();
    }
    let count = recording(this).map_or(0, |recording| recording.labels().len());
    if !this.is_instance_valid() {
        return;
    }
    let ratio = if index < 0 { 1.0 } else { (index as f64 + 0.5) / count as f64 };
    with_state(this, |state| state.debug_view.set_playback(ratio));
    redraw_soon(this);
}

pub fn play<G: Generator>(this: &Gd<G>, seconds: f64) -> Option<Gd<Tween>> {
    show_step(this, 0);
    let mut node = this.clone().upcast::<Node>();
    let mut tween = node.create_tween()?;
    tween.tween_property(&node, "playback", &1.0.to_variant(), seconds.max(0.0));
    with_state(this, |state| state.debug_view.tween = Some(tween.clone()));
    Some(tween)
}

fn recording<G: Generator>(this: &Gd<G>) -> Option<Rc<Recording>> {
    let map = with_state(this, |state| state.core_map())?;
    if let Some(record) = with_state(this, |state| state.debug_view.recorder()) {
        let recording = scripts::calling(this, || record(map.original()))?;
        with_state(this, |state| state.debug_view.set_recording(recording));
    }
    with_state(this, |state| state.debug_view.recording())
}

fn record_for_playback<G: Generator>(this: &Gd<G>) {
    if with_state(this, |state| state.debug_view.playback.is_some()) {
        recording(this);
    }
}
