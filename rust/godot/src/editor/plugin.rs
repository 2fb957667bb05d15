//! Loads the inspector's scripts. The editor adds this class by itself, and a game never has it.

use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

const SCRIPT: &str = "res://addons/dungeon_generator/editor/plugin.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct DungeonEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for DungeonEditorPlugin {
    fn ready(&mut self) {
        // Without the scripts, the plain inspector and its tool buttons still work.
        let Ok(mut script) = try_load::<GDScript>(SCRIPT) else { return };
        if let Ok(plugin) = script.instantiate(&[]).try_to::<Gd<Node>>() {
            self.base_mut().add_child(&plugin);
        }
    }
}
