//! Calls a virtual method that takes a draft, and turns whatever goes wrong into a failure.

use std::cell::RefCell;

use dungeon_core::generate::draft::Draft;
use dungeon_core::generate::script::Script;
use godot::prelude::*;

use super::draft::DungeonDraft;
use super::errors::ScriptErrors;

thread_local! {
    /// The resources whose scripts have been called and have not returned yet.
    static RUNNING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub struct Method {
    pub name: &'static str,
    /// What errors call the resource that has the method.
    pub owner: &'static str,
    /// The error of a resource whose script lacks the method.
    pub if_missing: &'static str,
}

struct ScriptCaller {
    resource: Gd<Resource>,
    method: Method,
    errors: ScriptErrors,
}

// SAFETY: a request that has a script is run on the thread that read it, so the objects are used only
// there. Another thread can at most drop them, and the engine counts references atomically.
unsafe impl Send for ScriptCaller {}
// SAFETY: as for `Send`.
unsafe impl Sync for ScriptCaller {}

/// Calls that `method` of the script of `resource`.
pub fn script_of(resource: Gd<Resource>, method: Method) -> Script {
    let caller = ScriptCaller { resource, method, errors: ScriptErrors::new() };
    Script::new(move |draft| caller.call(draft))
}

impl ScriptCaller {
    fn call(&self, draft: &mut Draft) {
        let (id, Method { name, owner, .. }) = (self.resource.instance_id(), self.method);
        if RUNNING.with_borrow(|running| running.contains(&id)) {
            return draft.fail(&format!(
                "its {name}() makes a map that needs this {owner} again. Give the other generator \
                 another {owner}."
            ));
        }
        RUNNING.with_borrow_mut(|running| running.push(id));
        let fault = DungeonDraft::lend(draft, |lent| self.call_script(lent));
        RUNNING.with_borrow_mut(Vec::pop);
        fault.inspect(|fault| draft.fail(fault));
    }

    /// What went wrong, apart from what the draft knows.
    fn call_script(&self, draft: Gd<DungeonDraft>) -> Option<String> {
        let (mut resource, Method { name, if_missing, .. }) = (self.resource.clone(), self.method);
        if !resource.has_method(name) {
            return Some(if_missing.into());
        }
        let (result, error) = self.errors.during(|| resource.try_call(name, &[draft.to_variant()]));
        let is_waiting = |value: &Variant| {
            value.try_to::<Gd<Object>>().is_ok_and(|it| it.is_class("GDScriptFunctionState"))
        };
        match (result, error) {
            (_, Some(error)) => Some(format!("{name}() had an error: {error}. Fix the script.")),
            (Err(_), _) => {
                Some(format!("{name}() cannot be called. Give it one DungeonDraft parameter."))
            }
            (Ok(value), _) => is_waiting(&value).then(|| {
                format!("{name}() uses await, but the map cannot wait. Finish it without await.")
            }),
        }
    }
}
