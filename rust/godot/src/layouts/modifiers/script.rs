use dungeon_core::Result;
use godot::prelude::*;

use super::class::modifier_class;
use crate::layouts::scripts::{DungeonDraft, Method};

pub const MODIFY: Method = Method {
    name: "_modify",
    owner: "modifier",
    if_missing: "it has no _modify(). Attach a script that extends DungeonScriptModifier and has \
                 func _modify(draft: DungeonDraft).",
};

modifier_class! {
    /// Runs a step that you write in a script.
    ///
    /// Extend this class, override [method _modify], and add your resource to a generator's
    /// `layout_modifiers` array. With `@tool`, the step runs in the editor's preview too, and the preview
    /// follows its exported properties. This example puts a pit in the middle of each room:
    ///
    /// ```gdscript
    /// @tool
    /// class_name PitModifier
    /// extends DungeonScriptModifier
    ///
    /// func _modify(draft: DungeonDraft) -> void:
    ///     for room in draft.get_room_rects():
    ///         draft.set_surface(room.get_center(), &"pit")
    /// ```
    ///
    /// Whatever the script does, the generator then joins the floor and closes the border. An error in
    /// the script, or [method DungeonDraft.fail], fails the request and leaves the old level. Godot
    /// reports script errors only from version 4.5 on, and not in a release export.
    ///
    /// A map with a script step is made on the main thread, also by `generate_async()` and
    /// `find_seeds()`.
    DungeonScriptModifier {}
}

#[godot_api]
impl DungeonScriptModifier {
    /// Override this method to change `draft`. It may be called more than once for one map, so take
    /// random numbers only from `draft`, and keep nothing between calls. It must not use `await`.
    #[func(virtual, gd_self)]
    fn modify(_this: Gd<Self>, draft: Gd<DungeonDraft>) {
        draft.clone().bind_mut().fail(MODIFY.if_missing.into());
    }

    fn step(&self) -> Result<Step> {
        Ok(Step::Script)
    }
}
