//! The warnings that a saved map leaves out.

/// Advice on how a map was authored. It is no part of the map's content: maps that differ only in
/// it are equal, have the same JSON, and match the same queries.
#[derive(Clone, Debug, Default)]
pub struct UnsavedWarnings(pub Vec<String>);

impl PartialEq for UnsavedWarnings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for UnsavedWarnings {}
