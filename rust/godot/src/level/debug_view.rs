//! The overlays or the playback step that are drawn over a level.

use std::rc::Rc;

use dungeon_core::debug::labels::{Label, labels_of_storey};
use dungeon_core::debug::overlay::{OverlayPicture, Overlays};
use dungeon_core::debug::playback::Recording;
use dungeon_core::{Map, Request};
use godot::classes::Tween;
use godot::prelude::*;

use crate::backend::{OverlayBackend, overlay_nodes};
use crate::util::{log, tree};

const NODE_NAMES: [&str; 3] = ["DungeonOverlay", "DungeonOverlay2", "DungeonOverlay3"];

#[derive(Default)]
pub struct DebugView {
    pub overlays: i64,
    /// How far the playback is. `None` at its end.
    pub playback: Option<f64>,
    /// Moves `playback` during `play_steps()`.
    pub tween: Option<Gd<Tween>>,
    /// The nodes that draw the view.
    pub nodes: Vec<InstanceId>,
    /// What made the current map. `None` for a map that was applied.
    request: Option<Request>,
    /// Made when it is first needed. `Some(None)` if recording was refused.
    recording: Option<Option<Rc<Recording>>>,
    /// The overlays, the step and the storey that `nodes` show.
    shown: Option<(i64, Option<usize>, usize)>,
}

/// Nodes to free and a picture to show. Touching the tree runs scripts, so the owner of the view
/// applies the change while it is not bound.
pub struct DebugViewChange {
    stale: Vec<InstanceId>,
    picture: Option<OverlayPicture>,
    labels: Vec<Label>,
}

impl DebugView {
    /// The flag in `overlays` for labels. The lower flags are the core's [`Overlays`].
    pub const NAMES: i64 = 256;

    /// Forgets the last map.
    pub fn reset(&mut self, request: Option<Request>) {
        (self.request, self.recording, self.shown) = (request, None, None);
    }

    /// Has the picture made again, for a map that was edited.
    pub fn outdate(&mut self) {
        self.shown = None;
    }

    pub fn set_playback(&mut self, ratio: f64) {
        self.playback = (ratio < 1.0).then_some(ratio.max(0.0));
    }

    /// Whether there is anything to draw or to remove.
    pub fn is_active(&self) -> bool {
        self.overlays != 0 || self.playback.is_some() || !self.nodes.is_empty()
    }

    /// The work of recording the steps, unless it was handed out before. It may call a script, so the
    /// owner of the view does it while not bound, and passes the result to [`Self::set_recording`].
    pub fn recorder(&mut self) -> Option<impl FnOnce(&Map) -> Option<Recording> + use<>> {
        self.recording.is_none().then(|| {
            self.recording = Some(None);
            let request = self.request.clone();
            move |map: &Map| log::logged(Recording::new(map, request.as_ref()))
        })
    }

    pub fn set_recording(&mut self, recording: Option<Recording>) {
        self.recording = Some(recording.map(Rc::new));
    }

    pub fn recording(&self) -> Option<Rc<Recording>> {
        self.recording.clone()?
    }

    /// The index of the step that the playback is at. `None` at its end.
    pub fn step(&self) -> Option<usize> {
        Some((self.playback? * self.recording()?.labels().len() as f64) as usize)
    }

    /// `None` if the nodes already show what the settings ask for.
    pub fn next_change(&mut self, map: Option<&Map>, storey: usize) -> Option<DebugViewChange> {
        let step = map.and_then(|_| self.step());
        if self.shown.replace((self.overlays, step, storey)) == self.shown {
            return None;
        }
        let picture = map.map(|map| match step.and_then(|step| Some((step, self.recording()?))) {
            Some((step, recording)) => OverlayPicture::of_moment(map, &recording.moment(map, step)),
            None => OverlayPicture::of_overlays(map, Overlays(self.overlays as u8)),
        });
        let picture = picture.zip(map).map(|(picture, map)| picture.of_storey(map, storey));
        let named = map.filter(|_| step.is_none() && self.overlays & Self::NAMES != 0);
        let labels = named.map(|map| labels_of_storey(map, storey)).unwrap_or_default();
        Some(DebugViewChange { stale: std::mem::take(&mut self.nodes), picture, labels })
    }
}

impl DebugViewChange {
    /// Shows the picture on the ground of a map, and gives the new nodes.
    pub fn apply<B: OverlayBackend>(self, on: Option<(&Gd<B::Layer>, &Map)>) -> Vec<InstanceId> {
        self.stale.into_iter().filter_map(tree::node_with_id).for_each(Gd::free);
        let Some(((ground, map), picture)) = on.zip(self.picture) else { return Vec::new() };
        let parent = ground.clone().upcast::<Node>();
        // After a reload of the library, only their names tell which nodes are ours.
        NODE_NAMES.into_iter().filter_map(|name| parent.get_node_or_null(name)).for_each(Gd::free);

        let mut added = Vec::new();
        let mut nodes = overlay_nodes::<B>(ground, map, &picture);
        nodes.extend((!self.labels.is_empty()).then(|| B::label_node(ground, map, &self.labels)));
        for (mut node, name) in nodes.into_iter().zip(NODE_NAMES) {
            added.push(node.instance_id());
            tree::add_internal(&parent, node.clone(), name);
            // After a tween's step, the frame is drawn before the engine sends a new node's transform.
            if node.is_inside_tree() {
                node.propagate_call("force_update_transform");
            }
        }
        added
    }
}
