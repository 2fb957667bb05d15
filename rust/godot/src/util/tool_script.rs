//! Finds scripts that the editor does not run.

use godot::classes::Engine;
use godot::prelude::*;

/// Why the script of `resource`, which lies in that `property`, cannot be called now.
pub fn why_not_run(resource: &Resource, property: &str) -> Option<String> {
    let script = resource.get_script().filter(|it| !it.is_tool())?;
    Engine::singleton().is_editor_hint().then(|| {
        format!(
            "The script {} of {property} does not run in the editor. Add @tool as its first line, \
             and reopen the scene.",
            script.get_path()
        )
    })
}
