//! Errors and warnings in Godot's log.

use dungeon_core::{Error, Result};
use godot::global::{push_error, push_warning};
use godot::prelude::*;

pub fn error(error: &Error) {
    push_error(&[error.to_string().to_variant()]);
}

pub fn warning(warning: impl AsRef<str>) {
    push_warning(&[warning.as_ref().to_variant()]);
}

/// The value, or `None` after the error is logged.
pub fn logged<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(error).ok()
}
