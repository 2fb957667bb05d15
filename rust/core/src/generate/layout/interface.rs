//! The trait that every layout implements.

use std::fmt::Debug;

use crate::Result;
use crate::generate::carving::Carving;
use crate::generate::job::Job;

/// The settings of one way to make terrain.
pub trait Layout: Debug + Send + Sync {
    /// The layout's class name in Godot, which begins its errors and warnings.
    fn name(&self) -> &'static str;

    /// Checks the settings, then opens at least two cells. Separate parts are joined afterwards.
    fn carve(&self, job: &mut Job) -> Result<Carving>;
}
