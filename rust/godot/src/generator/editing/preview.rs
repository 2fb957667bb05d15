//! Shows a generator's level in the editor, in internal nodes that are never saved.

use std::time::{Duration, Instant};

use dungeon_core::Result;
use godot::classes::Engine;
use godot::prelude::*;

use super::signature::Signer;
use crate::generator::driver::{self, state};
use crate::generator::order::{self, Product, Stage, Started};
use crate::generator::{Dimension, Host, background, insight};
use crate::nodes;
use crate::paint::{Medium, Targets};

const HOLDER_NAME: &str = "DungeonPreview";
/// How often the settings are read.
const POLL: Duration = Duration::from_millis(30);
/// A painting of up to this many cells goes in within one frame, so that it does not flicker.
const CELLS_AT_ONCE: usize = 12_000;

const OUTDATED: &str = "The settings have changed since this level was baked. Press Bake to replace it, or Clear to preview them.";

pub struct Preview<M: Dimension> {
    signer: Signer,
    /// That of the settings that were last sent to the worker.
    signature: Option<u64>,
    polled: Option<Instant>,
    task: Option<Started<M>>,
    /// The error or the warnings that `generate()` would give.
    pub warnings: PackedStringArray,
    /// Whether the generator's level is a preview, which emits and logs nothing.
    pub is_shown: bool,
    has_entered: bool,
}

impl<M: Dimension> Default for Preview<M> {
    fn default() -> Self {
        Self {
            signer: Signer::default(),
            signature: None,
            polled: None,
            task: None,
            warnings: PackedStringArray::new(),
            is_shown: false,
            has_entered: false,
        }
    }
}

impl<M: Dimension> Preview<M> {
    /// Has the next poll make a new preview.
    pub fn outdate(&mut self) {
        (self.signature, self.polled) = (None, None);
    }
}

/// Whether `node` is part of the scene being edited, rather than made by a script or a preview.
pub fn is_edited(node: &Gd<Node>) -> bool {
    if !Engine::singleton().is_editor_hint() || !node.is_inside_tree() {
        return false;
    }
    let root = node.get_tree().get_edited_scene_root();
    std::iter::successors(Some(node.clone()), |node| node.get_owner()).last() == root
}

/// The generator has entered the editor's tree.
pub fn enter<H: Host>(this: &Gd<H>) {
    let mut node = this.clone().upcast::<Node>();
    let is_first_time =
        !state(this, |state| std::mem::replace(&mut state.preview.has_entered, true));
    // A loaded node has an owner or a file by now, and must be saved as it was.
    let is_new =
        is_first_time && node.get_owner().is_none() && node.get_scene_file_path().is_empty();
    if is_new && node.get("layout").is_nil() {
        node.set("layout", &crate::layouts::DungeonBspLayout::new_gd().to_variant());
    }
    refresh(this);
}

pub fn refresh<H: Host>(this: &Gd<H>) {
    state(this, |state| state.preview.outdate());
    background::wake(this);
}

/// Notices edits and finished work. Called on every frame.
pub fn poll<H: Host>(this: &Gd<H>) {
    if !is_edited(&this.clone().upcast()) {
        return;
    }
    if has_changed(this) {
        let settings = this.bind().settings();
        match order::for_seed(this, settings.fixed_seed()) {
            Ok((stage, work)) => state(this, |state| {
                state.preview.task =
                    Some((stage, state.worker.start(true, |observer| work.run(observer))));
            }),
            Err(error) => {
                state(this, |state| state.preview.task = None);
                receive(this, None, Err(error));
            }
        }
    }
    let finished = state(this, |state| {
        let product = state.preview.task.as_ref()?.1.poll()?;
        Some((state.preview.task.take()?.0, product))
    });
    if let Some((stage, product)) = finished {
        receive(this, stage, product);
    }
}

fn has_changed<H: Host>(this: &Gd<H>) -> bool {
    if state(this, |state| state.preview.polled.is_some_and(|then| then.elapsed() < POLL)) {
        return false;
    }
    let node = this.clone().upcast::<Node>();
    let mut extras = Vec::new();
    for layer in driver::targets(this).iter().flat_map(|targets| targets.given.iter().flatten()) {
        let names = H::Medium::INHERITED.iter().chain([&H::Medium::LIBRARY]);
        extras.extend(names.map(|&name| layer.upcast_ref::<Node>().get(name)));
        extras.push(H::Medium::transform_within(layer, &node));
    }
    // The signer reads the node's properties, so the node must not be bound meanwhile.
    let mut signer = state(this, |state| std::mem::take(&mut state.preview.signer));
    let signature = Some(signer.sign(&node, &extras, &this.callable("_outdate_dungeon")));
    state(this, |state| {
        (state.preview.signer, state.preview.polled) = (signer, Some(Instant::now()));
        std::mem::replace(&mut state.preview.signature, signature) != signature
    })
}

fn receive<H: Host>(
    this: &Gd<H>,
    stage: Option<Stage<H::Medium>>,
    product: Result<Product<H::Medium>>,
) {
    let baked = state(this, |state| state.baked.map.clone());
    let mut warnings = match &product {
        Ok(product) => [product.map.warnings(), &product.warnings].concat(),
        Err(error) => vec![error.to_string()],
    };
    match (baked, product) {
        (Some(baked), product) => {
            let same = product
                .ok()
                .filter(|product| product.map.fingerprint() == baked.bind().map.fingerprint());
            warnings.extend(same.is_none().then(|| OUTDATED.to_owned()));
            remove(this);
            state(this, |state| state.insight.reset(same.and_then(|product| product.request)));
            insight::redraw_soon(this);
        }
        (None, Ok(product)) => show(this, stage, product),
        (None, Err(_)) => {}
    }
    state(this, |state| state.preview.warnings = warnings.iter().map(GString::from).collect());
    this.clone().upcast::<Node>().update_configuration_warnings();
}

fn show<H: Host>(this: &Gd<H>, stage: Option<Stage<H::Medium>>, product: Product<H::Medium>) {
    // After a reload of the library, nobody remembers what the old holder has.
    if !state(this, |state| state.preview.is_shown) {
        remove(this);
    }
    state(this, |state| state.preview.is_shown = true);
    let stage = stage.map(|stage| divert(&this.clone().upcast(), stage));
    let cells: usize =
        product.painting.iter().flat_map(|painting| painting.layers()).map(<[_]>::len).sum();
    if cells <= CELLS_AT_ONCE {
        driver::show(this, stage, product, None, &[]);
    } else {
        background::build(this, None, stage, product);
    }
}

/// Sends a level to internal nodes that lie and look like its targets.
fn divert<M: Dimension>(generator: &Gd<Node>, mut stage: Stage<M>) -> Stage<M> {
    let holder = nodes::child_named(generator, HOLDER_NAME).unwrap_or_else(|| {
        let holder = M::new_holder();
        nodes::add_internal_now(generator, holder.clone(), HOLDER_NAME);
        holder
    });
    let model = stage.easel.targets.ground();
    stage.easel.targets = Targets { host: holder.clone(), given: [None, None, None] };
    let mut ground = stage.easel.targets.ground().upcast::<Node>();
    ground.set("transform", &M::transform_within(&model, generator));
    crate::paint::inherit::<M>(&mut ground, model.upcast_ref());
    stage.spawn_parent = holder;
    stage
}

/// Takes the preview away until the next edit.
pub fn remove<H: Host>(this: &Gd<H>) {
    if !Engine::singleton().is_editor_hint() {
        return;
    }
    state(this, |state| state.preview.task = None);
    if state(this, |state| std::mem::take(&mut state.preview.is_shown)) {
        driver::remove_level(this);
        state(this, |state| state.map = None);
    }
    let mut generator = this.clone().upcast::<Node>();
    if let Some(mut holder) = nodes::child_named::<Node>(&generator, HOLDER_NAME) {
        generator.remove_child(&holder);
        holder.queue_free();
    }
}
