//! The stages that make a map's cells and areas.

use super::carving::Marks;
use super::frame::Frame;
use super::job::Job;
use super::layout::Layout;
use super::role::Role;
use super::{finish, survey};
use crate::{Map, Result};

/// Carves, finishes and surveys. The job's progress reaches 0.8.
pub fn make(layout: &dyn Layout, roles: &[Role], job: &mut Job) -> Result<(Map, Marks, Frame)> {
    let name = layout.name();
    job.begin_stage(0.5)?;
    let mut carving = layout.carve_for_roles(roles, job).map_err(|error| error.within(name))?;
    let frame = carving.frame;
    job.begin_stage(0.6)?;
    finish::finish(&mut carving, job)?;
    job.begin_stage(0.8)?;
    let (map, marks) = survey::survey(carving, job)?;
    for warning in &mut job.warnings {
        *warning = format!("{name}: {warning}");
    }
    Ok((map, marks, frame))
}
