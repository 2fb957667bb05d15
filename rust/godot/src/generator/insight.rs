//! A generator's overlays and step playback.

use std::rc::Rc;

use dungeon_core::Request;
use dungeon_core::playback::Recording;
use dungeon_core::sketch::{Overlays, Sketch};
use godot::classes::Tween;
use godot::prelude::*;

use super::driver::{self, state};
use super::{Host, State};
use crate::nodes;
use crate::overlay::sheets;

#[derive(Default)]
pub struct Insight {
    pub overlays: i64,
    /// How far the playback is, while it is not at its end.
    pub playback: Option<f64>,
    /// What made the current map, unless it was applied.
    request: Option<Request>,
    /// Made when it is first needed, and `None` inside if it was refused.
    recording: Option<Option<Rc<Recording>>>,
    /// The overlays and the step that the sheets show.
    shown: Option<(i64, Option<usize>)>,
    sheets: Vec<InstanceId>,
    player: Option<Gd<Tween>>,
}

impl Insight {
    /// Forgets what it knew of the last map.
    pub fn reset(&mut self, request: Option<Request>) {
        (self.request, self.recording, self.shown) = (request, None, None);
    }

    pub fn set_playback(&mut self, ratio: f64) {
        self.playback = (ratio < 1.0).then_some(ratio.max(0.0));
    }

    /// Whether there is anything to draw or to remove.
    pub fn is_active(&self) -> bool {
        self.overlays != 0 || self.playback.is_some() || !self.sheets.is_empty()
    }
}

/// Has [`redraw`] called at the end of the frame, if it has anything to do.
pub fn redraw_soon<H: Host>(this: &Gd<H>) {
    if state(this, |state| state.insight.is_active()) {
        this.callable("_redraw_dungeon").call_deferred(&[]);
    }
}

pub fn redraw<H: Host>(this: &Gd<H>) {
    let step = current_step(this);
    let stale = state(this, |State { insight, .. }| {
        let wanted = Some((insight.overlays, step));
        (std::mem::replace(&mut insight.shown, wanted) != wanted)
            .then(|| std::mem::take(&mut insight.sheets))
    });
    let Some(stale) = stale else { return };
    stale.into_iter().filter_map(|id| Gd::<Node>::try_from_instance_id(id).ok()).for_each(Gd::free);

    let Some(map) = state(this, |state| state.core_map()) else { return };
    let ground =
        state(this, |state| state.level.as_ref()?.ground()).or_else(|| driver::ground(this));
    let Some(ground) = ground else { return };
    let sketch = match step.and_then(|step| Some((step, recording(this)?))) {
        Some((step, recording)) => Sketch::of_moment(&map, &recording.moment(&map, step)),
        None => {
            Sketch::of_overlays(&map, Overlays(state(this, |state| state.insight.overlays) as u8))
        }
    };
    for (sheet, name) in sheets::<H::Medium>(&ground, &map, &sketch)
        .into_iter()
        .zip(["DungeonOverlay", "DungeonOverlay2"])
    {
        state(this, |state| state.insight.sheets.push(sheet.instance_id()));
        nodes::add_internal(&ground.clone().upcast(), sheet.clone(), name);
        // After a tween's step, the frame is drawn before the engine sends a new node's transform.
        if sheet.is_inside_tree() {
            sheet.clone().call("force_update_transform", &[]);
        }
    }
}

pub fn labels<H: Host>(this: &Gd<H>) -> PackedStringArray {
    recording(this)
        .map(|recording| recording.labels().map(GString::from).collect())
        .unwrap_or_default()
}

/// The index of the step that the playback is at, unless it is at its end.
pub fn current_step<H: Host>(this: &Gd<H>) -> Option<usize> {
    let ratio = state(this, |state| state.insight.playback)?;
    Some((ratio * recording(this)?.labels().len() as f64) as usize)
}

pub fn show_step<H: Host>(this: &Gd<H>, index: i64) {
    stop(this);
    let count = recording(this).map_or(0, |recording| recording.labels().len());
    let ratio = if index < 0 { 1.0 } else { (index as f64 + 0.5) / count as f64 };
    state(this, |state| state.insight.set_playback(ratio));
    redraw_soon(this);
}

pub fn play<H: Host>(this: &Gd<H>, seconds: f64) -> Option<Gd<Tween>> {
    show_step(this, 0);
    let mut node = this.clone().upcast::<Node>();
    let mut player = node.create_tween()?;
    player.tween_property(&node, "playback", &1.0.to_variant(), seconds.max(0.0));
    state(this, |state| state.insight.player = Some(player.clone()));
    Some(player)
}

fn stop<H: Host>(this: &Gd<H>) {
    state(this, |state| state.insight.player.take()).iter_mut().for_each(|player| player.kill());
}

fn recording<H: Host>(this: &Gd<H>) -> Option<Rc<Recording>> {
    state(this, |state| {
        let map = state.core_map()?;
        let Insight { request, recording, .. } = &mut state.insight;
        let record = || {
            let recording = Recording::new(&map, request.as_ref());
            recording
                .inspect_err(|error| godot::global::push_error(&[error.to_string().to_variant()]))
                .ok()
                .map(Rc::new)
        };
        recording.get_or_insert_with(record).clone()
    })
}
