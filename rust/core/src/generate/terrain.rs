//! The stages that make a map's cells and areas.

use super::carving::{Carving, Marks};
use super::edit::{self, Edit, Limits};
use super::frame::Frame;
use super::job::{Change, Job};
use super::layout::Layout;
use super::role::Role;
use super::{finish, secret_doors, stamp, survey};
use crate::base::grid::Regions;
use crate::{Map, Result};

/// Carves, finishes and surveys. The job's progress reaches 0.8.
pub async fn make(
    layout: &dyn Layout,
    roles: &[Role],
    job: &mut Job<'_>,
) -> Result<(Map, Marks, Frame)> {
    let name = layout.name();
    job.begin_stage(0.5)?;
    let mut carving =
        layout.carve_for_roles(roles, job).await.map_err(|error| error.within(name))?;
    let frame = carving.frame;
    job.end_stage().await;
    job.begin_stage(0.6)?;
    complete(&mut carving, job).map_err(|error| error.within(name))?;
    let is_reshaped = carving.is_reshaped;
    job.end_stage().await;
    job.begin_stage(0.8)?;
    let (mut map, marks) = survey::survey_with_pauses(carving, job).await?;
    if is_reshaped {
        stamp::plan::update(&mut map);
    }
    if !marks.secret_doors.is_empty() {
        job.record(secret_doors::STEP, || Change::terrain(map.cells(), map.surfaces()));
    }
    for warning in &mut job.warnings {
        // A modifier's warning begins with its own class.
        if !warning.starts_with("Dungeon") {
            *warning = format!("{name}: {warning}");
        }
    }
    Ok((map, marks, frame))
}

/// Joins the floor, removes thin walls and hangs the doors.
pub fn complete(carving: &mut Carving, job: &mut Job) -> Result<()> {
    // Each storey was completed by itself.
    if carving.plan.stack.is_some() {
        return Ok(());
    }
    // The finish would bend its tunnels in the middle of a lake.
    let needs_bridges = !carving.is_connected
        && !carving.surfaces.is_empty()
        && Regions::of(&carving.open_cells()).count() > 1;
    if needs_bridges {
        // Spots would keep the walls beside them from being opened.
        let marks = std::mem::take(&mut carving.marks);
        let mut edit = Edit::new(carving, &Limits::default());
        edit.smallest_part = 0;
        edit::settle(edit);
        carving.marks = marks;
        job.record("Parts joined", || carving.picture());
    }
    finish::finish(carving, job)
}
