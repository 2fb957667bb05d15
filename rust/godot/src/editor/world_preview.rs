//! Shows the chunks around a world node in the editor, in internal nodes that are never saved.

use std::collections::BTreeSet;
use std::mem::{replace, take};
use std::time::{Duration, Instant};

use dungeon_core::generate::run::Parts;
use godot::prelude::*;

use super::preview::{give_layout_if_new, outermost_owner};
use super::settings_hasher::SettingsHasher;
use crate::backend::PaintBackend;
use crate::generator::settings::Settings;
use crate::util::tree;
use crate::world::calls;
use crate::world::state::{WorldNode, stream};

const METHOD: &str = "_poll_world_preview";
/// How often the settings are read. A new preview replaces many cells, so it is not made for each
/// step of a dragged slider.
const POLL: Duration = Duration::from_millis(100);

pub trait EditedWorld: WorldNode {
    fn preview(&mut self) -> &mut WorldPreview;
}

#[derive(Default)]
pub struct WorldPreview {
    /// The error or the warnings that `generate()` would give.
    pub warnings: PackedStringArray,
    /// The hash of the settings that were last read, and when it was last compared.
    pub last_hash: Option<(u64, Instant)>,
    /// Why the settings give no world, or which scripts the preview skips.
    notes: Vec<String>,
    has_failed: bool,
    hasher: SettingsHasher,
    has_entered_tree: bool,
}

/// The world has entered the editor's tree.
pub fn enter(this: &Gd<impl EditedWorld>) {
    if !with_preview(this, |it| replace(&mut it.has_entered_tree, true)) {
        give_layout_if_new(this.clone().upcast());
    }
    tree::call_every_frame(&this.callable(METHOD));
}

/// Notices edits and new warnings. Runs in each frame while the world is in the editor's tree.
pub fn poll<W: EditedWorld>(this: &Gd<W>) {
    let mut node = this.clone().upcast::<Node>();
    if !node.is_inside_tree() {
        return tree::stop_calling(&this.callable(METHOD));
    }
    let last_hash = with_preview(this, |it| it.last_hash);
    let is_edited = node.get_tree().get_edited_scene_root() == Some(outermost_owner(&node));
    if !is_edited || last_hash.is_some_and(|(_, compared)| compared.elapsed() < POLL) {
        return;
    }
    let hash = hash(this);
    if last_hash.is_none_or(|(last, _)| last != hash) {
        restart(this);
    }
    if !this.is_instance_valid() {
        return;
    }
    let of_chunks = stream(this).map(|it| it.warnings.all()).unwrap_or_default();
    let has_news = with_preview(this, |it| {
        it.last_hash = Some((hash, Instant::now()));
        let of_chunks = of_chunks.iter().filter(|_| !it.has_failed);
        let warnings: PackedStringArray =
            it.notes.iter().chain(of_chunks).map(GString::from).collect();
        replace(&mut it.warnings, warnings) != it.warnings
    });
    if has_news {
        node.update_configuration_warnings();
    }
}

fn restart(this: &Gd<impl EditedWorld>) {
    let skipped = this.bind().properties().map(|it| skipped_scripts(&it.settings));
    let notes = calls::preview(this).and(skipped);
    if this.is_instance_valid() {
        with_preview(this, |it| {
            it.has_failed = notes.is_err();
            it.notes = notes.unwrap_or_else(|error| vec![error.to_string()]);
        });
    }
}

fn skipped_scripts(settings: &Settings) -> Vec<String> {
    let floors = (0..settings.floors.len()).filter(|&it| settings.floors[it].is_some()).map(Some);
    let reasons = floors.chain([None]).flat_map(|floor| {
        let choice = Parts { layout_modifiers: floor, room_roles: floor, ..Parts::default() };
        settings.of_floors(choice).skip_scripts_without_tool()
    });
    let reasons: BTreeSet<_> = reasons.collect();
    reasons.into_iter().map(|reason| format!("The preview skips a modifier. {reason}")).collect()
}

fn hash<W: EditedWorld>(this: &Gd<W>) -> u64 {
    let model = this.bind().properties().ok().and_then(|it| it.model).map(Gd::upcast::<Node>);
    let names = W::Backend::INHERITED.iter().chain([&W::Backend::LIBRARY]);
    let extras: Vec<_> = names.filter_map(|&name| Some(model.as_ref()?.get(name))).collect();
    // The hasher reads the node's properties, so the node must not be bound meanwhile.
    let mut hasher = with_preview(this, |it| take(&mut it.hasher));
    let hash = hasher.hash(&this.clone().upcast(), &extras, &this.callable("_outdate_world"));
    with_preview(this, |it| it.hasher = hasher);
    hash
}

fn with_preview<T>(this: &Gd<impl EditedWorld>, change: impl FnOnce(&mut WorldPreview) -> T) -> T {
    change(this.clone().bind_mut().preview())
}
