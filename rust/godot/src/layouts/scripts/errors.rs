//! Notices an error in a script. The engine logs it, ends the function, and tells its caller nothing.

use godot::classes::{ClassDb, GDScript, Os};
use godot::prelude::*;

/// Godot 4.4 has no `Logger`, so neither a Rust class nor a file of the addon can extend it.
const LOGGER: &str = "@tool
extends Logger
var thread := OS.get_thread_caller_id()
var first_error := \"\"
func _log_error(_function: String, file: String, line: int, code: String, rationale: String,
		_notify: bool, type: int, _backtraces: Array[ScriptBacktrace]) -> void:
	if type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == thread and not first_error:
		first_error = \"%s (%s:%d)\" % [rationale if rationale else code, file, line]
";

/// Holds the compiled logger, which is `None` in an engine without loggers.
pub struct ScriptErrors(Option<Gd<GDScript>>);

impl ScriptErrors {
    pub fn new() -> Self {
        Self(ClassDb::singleton().class_exists("Logger").then(|| {
            let mut script = GDScript::new_gd();
            script.set_source_code(LOGGER);
            script.reload();
            script
        }))
    }

    /// Does `call`, and also gives the first script error that it logged.
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> (T, Option<String>) {
        let Some(mut script) = self.0.clone() else { return (call(), None) };
        let logger = [script.instantiate(&[])];
        Os::singleton().call("add_logger", &logger);
        let result = call();
        Os::singleton().call("remove_logger", &logger);
        let error = logger[0].to::<Gd<Object>>().get("first_error").to_string();
        (result, Some(error).filter(|error| !error.is_empty()))
    }
}
