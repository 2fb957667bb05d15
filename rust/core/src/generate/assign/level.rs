//! One drawing of the layout, which may yet be thrown away.

use crate::generate::carving::Marks;
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job, Report};
use crate::generate::layout::Layout;
use crate::generate::role::Role;
use crate::generate::terrain;
use crate::{Cell, Map, Result};

#[derive(Clone)]
pub struct Level {
    /// Without spawns.
    pub map: Map,
    pub marks: Marks,
    pub frame: Frame,
    /// A cell of each piece of a role, with the role's index. `None` until the pieces are placed.
    pub pieces: Option<Vec<(Cell, usize)>>,
    /// The start to try first, because a repair was made to suit it.
    pub likely_start: Option<Cell>,
    report: Report,
}

impl Level {
    /// The terrain that `layout` gives for `seed`.
    pub async fn draw(
        layout: &dyn Layout,
        roles: &[Role],
        seed: i64,
        job: &mut Job<'_>,
    ) -> Result<Self> {
        let (terrain, report) =
            job.attempt(seed, async |job| terrain::make(layout, roles, job).await).await;
        let (mut map, marks, frame) = terrain?;
        map.seed = job.seed;
        Ok(Self { map, marks, frame, pieces: None, likely_start: None, report })
    }

    /// This level with other terrain. `label` names the change in playback.
    pub fn changed(&self, (map, marks): (Map, Marks), label: &'static str) -> Self {
        let mut report = self.report.clone();
        if let Some(steps) = &mut report.steps {
            steps.push((label, Change::terrain(map.cells(), map.surfaces())));
        }
        Self { map, marks, pieces: None, likely_start: None, report, ..*self }
    }

    /// Gives `job` the steps and the warnings that it would have got from making this level alone.
    pub fn keep(self, job: &mut Job) -> (Map, Marks) {
        job.keep(self.report);
        (self.map, self.marks)
    }
}
