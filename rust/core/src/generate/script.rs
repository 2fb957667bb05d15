//! A user's own code, as a layout or a modifier calls it.

use std::fmt::Debug;
use std::sync::Arc;

use super::draft::Draft;
use crate::{Error, Result};

/// It is called on the thread that generates, and may be called more than once for a map. See
/// [`Draft`] for an example.
#[derive(Clone)]
pub struct Script(Arc<dyn Fn(&mut Draft) + Send + Sync>);

impl Script {
    /// `work` reports a failure with [`Draft::fail`].
    pub fn new(work: impl Fn(&mut Draft) + Send + Sync + 'static) -> Self {
        Self(Arc::new(work))
    }

    pub(crate) fn call(&self, draft: &mut Draft) -> Result<()> {
        let size = draft.size();
        (self.0)(draft);
        if let Some(message) = draft.failure.take() {
            return Err(Error::Refused(message));
        }
        assert_eq!(draft.size(), size, "a draft that was taken is put back");
        Ok(())
    }
}

impl Debug for Script {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Script")
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
