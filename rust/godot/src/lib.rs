//! The Godot extension: reads settings, calls the core and writes to nodes.
//!
//! Doc comments on classes and their members become the editor's help, so they speak to game
//! makers and link with Godot's `[member name]` tags.
//!
//! Each folder imports only the folders before it in this list: `util`, `resources`, `backend`,
//! `pieces`, `layouts`, `level`, `generator`, `world`, `editor`, `nodes`, `importer`.

mod backend;
mod editor;
mod generator;
mod importer;
mod layouts;
mod level;
mod nodes;
mod pieces;
mod resources;
mod util;
mod world;

use godot::prelude::*;
use godot::sys;

struct DungeonExtension;

// SAFETY: gdext asks this of every extension's entry point.
#[gdextension(entry_symbol = dungeon_load_library)]
unsafe impl ExtensionLibrary for DungeonExtension {
    fn on_stage_deinit(_: InitStage) {
        level::stop_workers();
    }
}

/// The entry point that the `.gdextension` file names.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    init: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: only the engine calls this function, with valid arguments.
    unsafe { dungeon_load_library(util::reduced_engine::wrap(get_proc_address), library, init) }
}
