//! The trait that every layout implements.

use std::fmt::Debug;
use std::sync::Arc;

use super::room_rules::RoomRules;
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::modifier::BlendLayout;
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::{Result, refuse};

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

    /// The layout's own authored pieces.
    fn pieces(&self) -> &[Piece] {
        &[]
    }

    /// The `border` and the `min_wall_thickness` of a layout whose [`RoomRules`] have no frame.
    fn border_and_wall_thickness(&self) -> [i32; 2] {
        [1, 1]
    }

    /// These settings as the `layout` of a blend modifier. Fails for a layout that builds rooms.
    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        refuse!(
            "DungeonBlendModifier: layout is a {}, which builds rooms that a blend would cut. \
             Use a DungeonCaveLayout, or a DungeonMazeLayout with room_count (0, 0).",
            self.name()
        )
    }
}
