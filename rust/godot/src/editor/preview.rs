//! Shows a generator's level in the editor, in internal nodes that are never saved.

use std::mem::{replace, take};
use std::rc::Rc;
use std::time::{Duration, Instant};

use dungeon_core::Result;
use godot::classes::Engine;
use godot::prelude::*;

use super::role_checks;
use super::state::{EditedGenerator, PreviewWork, with_editor_state};
use crate::backend::{Backend, PaintBackend};
use crate::generator::driver::{send, sort_spawns};
use crate::generator::dungeon::Dungeon;
use crate::generator::machine::{Event, LevelState, Pace};
use crate::generator::request::{self, LevelRequest};
use crate::generator::state::{Generator, targets, with_state};
use crate::generator::{debug_view, frames, scripts, storeys};
use crate::layouts::DungeonBspLayout;
use crate::level::{BuildResult, Output, copy_properties};
use crate::util::{tree, y_sort};

/// The internal child of the generator that holds the preview's layers and spawns.
const HOLDER_NAME: &str = "DungeonPreview";
/// How often the settings are read.
const POLL: Duration = Duration::from_millis(30);
/// Up to this many cells are painted within one frame, so that the preview does not flicker.
const CELLS_AT_ONCE: usize = 12_000;

const OUTDATED: &str = "The settings have changed since this level was baked. Press Bake to replace it, or Clear to preview them.";

/// The root of the outermost scene that `node` is part of.
pub fn outermost_owner(node: &Gd<Node>) -> Gd<Node> {
    node.get_owner().map_or(node.clone(), |owner| outermost_owner(&owner))
}

/// The generator has entered the editor's tree.
pub fn enter<G: EditedGenerator>(this: &Gd<G>) {
    if !with_editor_state(this, |state| replace(&mut state.has_entered_tree, true)) {
        give_layout_if_new(this.clone().upcast());
    }
    refresh(this);
}

pub(super) fn give_layout_if_new(mut node: Gd<Node>) {
    // A loaded node has an owner or a file by now, and must be saved as it was.
    let is_new = node.get_owner().is_none() && node.get_scene_file_path().is_empty();
    if is_new && node.get("layout").is_nil() {
        node.set("layout", &DungeonBspLayout::new_gd().to_variant());
    }
}

/// Has a new preview made, even if no setting has changed.
pub fn refresh<G: EditedGenerator>(this: &Gd<G>) {
    with_editor_state(this, |state| state.outdate_preview());
    if Engine::singleton().is_editor_hint() {
        tree::call_every_frame(&this.callable("_poll_dungeon_preview"));
    }
}

/// Notices edits and finished work. Runs in each frame while the generator is in the editor's tree.
pub fn poll<G: EditedGenerator>(this: &Gd<G>) {
    let node = this.clone().upcast::<Node>();
    if !node.is_inside_tree() {
        return tree::stop_calling(&this.callable("_poll_dungeon_preview"));
    }
    // A generator that a script or a preview made is not part of the edited scene.
    if node.get_tree().get_edited_scene_root() != Some(outermost_owner(&node)) {
        return;
    }
    remove_unused_holder(this);
    if has_changed(this) {
        start(this);
    }
    let work = with_editor_state(this, |state| state.work.as_ref()?.task.next_step(None));
    if work.is_some_and(|work| scripts::calling(this, work).is_none()) {
        return;
    }
    let finished = with_editor_state(this, |state| {
        let result = state.work.as_ref()?.task.poll()?;
        Some((state.work.take()?.output, result))
    });
    if let Some((output, result)) = finished {
        receive(this, output, result);
    }
}

/// Takes the preview away until the next edit.
pub fn remove<G: EditedGenerator>(this: &Gd<G>) {
    if Engine::singleton().is_editor_hint() {
        with_editor_state(this, |state| state.work = None);
        send(this, Event::PreviewRemoved);
        remove_unused_holder(this);
    }
}

fn start<G: EditedGenerator>(this: &Gd<G>) {
    let settings = this.bind().settings();
    let (seed, depth) = (settings.fixed_seed(), settings.depth);
    with_editor_state(this, |state| state.work = None);
    let request = settings.at_depth(seed, depth).and_then(|mut chosen| {
        chosen.skip_scripts_without_tool();
        request::for_settings(this, &chosen, seed, depth)
    });
    match request {
        Ok(LevelRequest { output, build }) => with_editor_state(this, |state| {
            let task = state
                .worker
                .start(!build.has_script(), async |observer| build.run_with_pauses(observer).await);
            state.work = Some(PreviewWork { task, output });
        }),
        Err(error) => receive(this, None, Err(error)),
    }
}

fn has_changed<G: EditedGenerator>(this: &Gd<G>) -> bool {
    let last_hash = with_editor_state(this, |state| state.last_hash);
    if last_hash.is_some_and(|(_, compared)| compared.elapsed() < POLL) {
        return false;
    }
    let node = this.clone().upcast::<Node>();
    let mut extras = Vec::new();
    for layer in targets(this).iter().flat_map(|targets| targets.given()) {
        let names = G::Backend::INHERITED.iter().chain([&G::Backend::LIBRARY]);
        extras.extend(names.map(|&name| layer.upcast_ref::<Node>().get(name)));
        extras.push(G::Backend::transform_within(layer, &node));
    }
    // The hasher reads the node's properties, so the node must not be bound meanwhile.
    let mut hasher = with_editor_state(this, |state| take(&mut state.hasher));
    let hash = hasher.hash(&node, &extras, &this.callable("_outdate_dungeon"));
    with_editor_state(this, |state| {
        (state.hasher, state.last_hash) = (hasher, Some((hash, Instant::now())));
    });
    last_hash.is_none_or(|(last, _)| last != hash)
}

fn receive<G: EditedGenerator>(
    this: &Gd<G>,
    output: Option<Output<G::Backend>>,
    result: Result<BuildResult<G::Backend>>,
) {
    let mut warnings = match &result {
        Ok(BuildResult { map, warnings, .. }) => {
            let map = map.original();
            let spots = map.passed_over_spot_warnings();
            [map.warnings(), map.unsaved_warnings(), warnings, &spots].concat()
        }
        Err(error) => vec![error.to_string()],
    };
    let settings = this.bind().settings();
    if let Ok(mut chosen) = settings.at_depth(settings.fixed_seed(), settings.depth) {
        let skipped = chosen.skip_scripts_without_tool().into_iter();
        warnings.extend(skipped.map(|reason| format!("The preview skips a modifier. {reason}")));
    }
    for (depth, error) in role_checks::refusals(&settings) {
        if !warnings.contains(&error.to_string()) {
            warnings.push(format!("At depth {depth}: {error}"));
        }
    }
    let baked = with_state(this, |state| match state.machine.level() {
        LevelState::Baked(dungeon) => Some(dungeon.core_map().original().fingerprint()),
        _ => None,
    });
    match (baked, result) {
        (Some(baked), result) => {
            let same = result.ok().filter(|result| result.map.original().fingerprint() == baked);
            let is_current = same.as_ref().is_some_and(|same| looks_as_baked(this, &output, same));
            warnings.extend((!is_current).then(|| OUTDATED.to_owned()));
            debug_view::show_map(this, same.and_then(|result| result.request));
            storeys::show(this);
            debug_view::redraw(this);
            sort_spawns(this);
        }
        (None, Ok(result)) => show(this, output, result),
        (None, Err(_)) => {}
    }
    with_editor_state(this, |state| state.warnings = warnings.iter().map(GString::from).collect());
    this.clone().upcast::<Node>().update_configuration_warnings();
}

/// Whether baking `result` would give the art and the cells of the last bake.
fn looks_as_baked<G: Generator>(
    this: &Gd<G>,
    output: &Option<Output<G::Backend>>,
    result: &BuildResult<G::Backend>,
) -> bool {
    let baked = with_state(this, |state| state.baked_look);
    let cells = result.painting.as_ref().and(output.as_ref());
    let cells = cells.map(|output| output.look_fingerprint(result.paintings()));
    (baked == 0 || cells == Some(baked)) && output.as_ref().is_none_or(Output::has_its_library)
}

fn show<G: Generator>(
    this: &Gd<G>,
    output: Option<Output<G::Backend>>,
    result: BuildResult<G::Backend>,
) {
    let pace = if result.cell_count() <= CELLS_AT_ONCE { Pace::AtOnce } else { Pace::Gradual };
    // The user may have deleted a target while the preview was made.
    if output.as_ref().is_some_and(|output| !output.targets.are_alive()) {
        return;
    }
    let output = output.map(|output| into_holder(&this.clone().upcast(), output));
    let dungeon = Rc::new(Dungeon::new(output, result, None, &[]));
    let id = with_state(this, |state| state.machine.new_id());
    send(this, Event::PreviewBuilt(id, dungeon, pace));
    frames::follow_up(this);
}

/// Sends a level to internal nodes that have the position and the properties of its targets.
fn into_holder<B: Backend>(generator: &Gd<Node>, mut output: Output<B>) -> Output<B> {
    let holder = tree::child_named(generator, HOLDER_NAME).unwrap_or_else(|| {
        let holder = B::new_holder();
        tree::add_internal_now(generator, holder.clone(), HOLDER_NAME);
        holder
    });
    let model = output.targets.ground();
    output.targets = output.targets.internal_in(holder.clone());
    let mut ground = output.targets.ground().upcast::<Node>();
    ground.set("transform", &B::transform_within(&model, generator));
    copy_properties::<B>(&mut ground, model.upcast_ref());
    holder.clone().set("y_sort_enabled", &y_sort::is_sorted(&ground).to_variant());
    output.spawn_parent = holder;
    output
}

/// The holder outlives its preview when a baked level replaces the preview, and when the library
/// is reloaded.
pub fn remove_unused_holder<G: Generator>(this: &Gd<G>) {
    let mut generator = this.clone().upcast::<Node>();
    let holder = tree::child_named::<Node>(&generator, HOLDER_NAME);
    let is_unused = |_: &_| !with_state(this, |state| state.machine.level().is_preview());
    if let Some(mut holder) = holder.filter(is_unused) {
        generator.remove_child(&holder);
        holder.queue_free();
    }
}
