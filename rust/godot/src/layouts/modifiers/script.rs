use std::cell::RefCell;

use dungeon_core::Result;
use dungeon_core::generate::draft::Draft;
use dungeon_core::generate::modifier::ScriptModifier;
use godot::prelude::*;

use super::class::modifier_class;
use super::draft::DungeonDraft;
use super::script_errors::ScriptErrors;

thread_local! {
    /// The modifiers whose scripts have been called and have not returned yet.
    static RUNNING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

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
        let message = "it has no _modify(). Attach a script that extends DungeonScriptModifier and \
                       has func _modify(draft: DungeonDraft).";
        draft.clone().bind_mut().fail(message.into());
    }

    fn step(&self) -> Result<Step> {
        Ok(Step::Script)
    }
}

struct ScriptCaller {
    modifier: Gd<DungeonScriptModifier>,
    errors: ScriptErrors,
}

// SAFETY: a request that has a script is run on the thread that read it, so the objects are used only
// there. Another thread can at most drop them, and the engine counts references atomically.
unsafe impl Send for ScriptCaller {}
// SAFETY: as for `Send`.
unsafe impl Sync for ScriptCaller {}

/// The step that calls the script of `modifier`.
pub fn step(modifier: Gd<DungeonScriptModifier>) -> ScriptModifier {
    let caller = ScriptCaller { modifier, errors: ScriptErrors::new() };
    ScriptModifier::new(move |draft| caller.call(draft))
}

impl ScriptCaller {
    fn call(&self, draft: &mut Draft) {
        let id = self.modifier.instance_id();
        if RUNNING.with_borrow(|running| running.contains(&id)) {
            return draft.fail(
                "its _modify() makes a map that needs this modifier again. Give the other generator \
                 other modifiers.",
            );
        }
        RUNNING.with_borrow_mut(|running| running.push(id));
        let fault = DungeonDraft::lend(draft, |lent| self.call_script(lent));
        RUNNING.with_borrow_mut(Vec::pop);
        fault.inspect(|fault| draft.fail(fault));
    }

    /// What went wrong, apart from what the draft knows.
    fn call_script(&self, draft: Gd<DungeonDraft>) -> Option<String> {
        let mut modifier = self.modifier.clone();
        if !modifier.has_method("_modify") {
            DungeonScriptModifier::modify(modifier, draft);
            return None;
        }
        let (result, error) =
            self.errors.during(|| modifier.try_call("_modify", &[draft.to_variant()]));
        let is_waiting = |value: &Variant| {
            value.try_to::<Gd<Object>>().is_ok_and(|it| it.is_class("GDScriptFunctionState"))
        };
        match (result, error) {
            (_, Some(error)) => Some(format!("_modify() had an error: {error}. Fix the script.")),
            (Err(_), _) => {
                Some("_modify() cannot be called. Give it one DungeonDraft parameter.".into())
            }
            (Ok(value), _) => is_waiting(&value).then(|| {
                "_modify() uses await, but the map cannot wait. Finish the step without await."
                    .into()
            }),
        }
    }
}
