//! What a generator node holds for the editor.

use std::time::Instant;

use godot::prelude::*;

use super::gallery::Gallery;
use super::settings_hasher::SettingsHasher;
use crate::backend::Backend;
use crate::generator::state::Generator;
use crate::level::{BuildResult, Output, Task, Worker};

pub trait EditedGenerator: Generator {
    fn editor_state(&mut self) -> &mut EditorState<Self::Backend>;
}

pub struct EditorState<B: Backend> {
    pub gallery: Gallery,
    /// The error or the warnings that `generate()` would give.
    pub warnings: PackedStringArray,
    pub(super) hasher: SettingsHasher,
    /// The hash of the settings that were last sent to the worker, and when it was last compared.
    pub(super) last_hash: Option<(u64, Instant)>,
    pub(super) worker: Worker,
    pub(super) work: Option<PreviewWork<B>>,
    pub(super) has_entered_tree: bool,
}

/// A preview that is being made.
pub(super) struct PreviewWork<B: Backend> {
    pub task: Task<BuildResult<B>>,
    pub output: Option<Output<B>>,
}

impl<B: Backend> Default for EditorState<B> {
    fn default() -> Self {
        Self {
            gallery: Gallery::default(),
            warnings: PackedStringArray::new(),
            hasher: SettingsHasher::default(),
            last_hash: None,
            worker: Worker::default(),
            work: None,
            has_entered_tree: false,
        }
    }
}

impl<B: Backend> EditorState<B> {
    /// Has the next poll make a new preview.
    pub fn outdate_preview(&mut self) {
        self.last_hash = None;
    }
}

/// Binds the node while `change` runs, so `change` must not touch the tree or run a script.
pub fn with_editor_state<G: EditedGenerator, T>(
    this: &Gd<G>,
    change: impl FnOnce(&mut EditorState<G::Backend>) -> T,
) -> T {
    change(this.clone().bind_mut().editor_state())
}
