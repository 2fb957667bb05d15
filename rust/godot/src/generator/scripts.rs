//! Keeps a generator sound while the script of a layout or a modifier runs.

use std::mem::replace;

use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::state::{Generator, with_state};

/// Does `work`, which may call scripts. `None` if one of them has freed the generator.
pub fn calling<T>(this: &Gd<impl Generator>, work: impl FnOnce() -> T) -> Option<T> {
    let before = with_state(this, |state| replace(&mut state.may_be_in_script, true));
    let result = work();
    this.is_instance_valid().then(|| {
        with_state(this, |state| state.may_be_in_script = before);
        result
    })
}

/// Refuses a `method` that would replace the level, or run the script again, from within a script.
pub fn check_not_calling(this: &Gd<impl Generator>, method: &str) -> Result<()> {
    if with_state(this, |state| state.may_be_in_script) {
        refuse!(
            "{method}() was called from the _modify() or _carve() of this generator's own scripts. \
             Change only the draft there, or use {method}.call_deferred()."
        );
    }
    Ok(())
}
