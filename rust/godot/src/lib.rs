//! The Godot extension: reads settings, calls the core and writes to nodes.
//!
//! Doc comments on classes and their members become the editor's help, so they speak to game
//! makers and link with Godot's `[member name]` tags.

mod convert;
mod generator;
mod layouts;
mod map;
mod minimap;
mod navigation;
mod nodes;
mod overlay;
mod paint;
mod pieces;
mod population;
mod property;
mod query;
mod spawn;
mod theme;

use godot::prelude::*;

struct DungeonExtension;

// SAFETY: gdext asks this of every extension's entry point.
#[gdextension]
unsafe impl ExtensionLibrary for DungeonExtension {
    fn on_stage_deinit(_: InitStage) {
        generator::stop_workers();
    }
}
