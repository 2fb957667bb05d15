//! The Godot extension: reads settings, calls the core and writes to nodes.

use godot::prelude::*;

struct DungeonExtension;

// SAFETY: gdext asks this of every extension's entry point; the crate has no other unsafe code.
#[gdextension]
unsafe impl ExtensionLibrary for DungeonExtension {}
