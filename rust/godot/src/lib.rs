//! The Godot extension: reads settings, calls the core and writes to nodes.
//!
//! Doc comments on classes and their members become the editor's help, so they speak to game
//! makers and link with Godot's `[member name]` tags.
//!
//! Each folder imports only the folders before it in this list: `util`, `resources`, `backend`,
//! `pieces`, `layouts`, `level`, `generator`, `editor`, `nodes`.

mod backend;
mod editor;
mod generator;
mod layouts;
mod level;
mod nodes;
mod pieces;
mod resources;
mod util;

use godot::prelude::*;

struct DungeonExtension;

// SAFETY: gdext asks this of every extension's entry point.
#[gdextension]
unsafe impl ExtensionLibrary for DungeonExtension {
    fn on_stage_deinit(_: InitStage) {
        level::stop_workers();
    }
}
