//! Calls the scripts of layouts and modifiers, and lends them a draft.

mod caller;
mod draft;
mod errors;

pub use self::caller::{Method, script_of};
pub use self::draft::DungeonDraft;
