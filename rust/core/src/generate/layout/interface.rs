//! The trait that every layout implements.

use std::fmt::Debug;

use super::room_rules::RoomRules;
use crate::Result;
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::role::Role;

/// The settings of one way to make terrain.
pub trait Layout: Debug + Send + Sync {
    /// The layout's class name in Godot, which begins its errors and warnings.
    fn name(&self) -> &'static str;

    /// Checks the settings, then opens at least two cells. Separate parts are joined afterwards.
    fn carve(&self, job: &mut Job) -> Result<Carving>;

    /// As [`Layout::carve`], for a layout that shapes its rooms to suit the roles. The pipeline calls
    /// only this method. The roles, if there are any, have passed their checks.
    fn carve_for_roles(&self, _roles: &[Role], job: &mut Job) -> Result<Carving> {
        self.carve(job)
    }

    /// Checks the settings without carving, and tells roles what to expect of the rooms. It is called
    /// only if there are roles.
    fn room_rules(&self, _roles: &[Role]) -> Result<RoomRules> {
        Ok(RoomRules::default())
    }
}
