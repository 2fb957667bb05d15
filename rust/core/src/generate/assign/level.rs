//! One drawing of the layout, which may yet be thrown away.

use std::ops::ControlFlow;

use crate::generate::carving::Marks;
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job, Observer};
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
    warnings: Vec<String>,
    unsaved_warnings: Vec<String>,
    /// `None` if nobody records the steps.
    steps: Option<Vec<(&'static str, Change)>>,
}

impl Level {
    /// The terrain that `layout` gives for `seed`.
    pub fn draw(layout: &dyn Layout, roles: &[Role], seed: i64, job: &mut Job) -> Result<Self> {
        let (own_seed, depth) = (job.seed, job.depth);
        let mut relay = Relay { steps: job.is_recording().then(Vec::new), job };
        let mut drawing = Job::new(seed, depth, &mut relay);
        let (mut map, marks, frame) = terrain::make(layout, roles, &mut drawing)?;
        map.seed = own_seed;
        let Job { warnings, unsaved_warnings, .. } = drawing;
        Ok(Self {
            map,
            marks,
            frame,
            pieces: None,
            likely_start: None,
            warnings,
            unsaved_warnings,
            steps: relay.steps,
        })
    }

    /// This level with other terrain. `label` names the change in playback.
    pub fn changed(&self, (map, marks): (Map, Marks), label: &'static str) -> Self {
        let mut steps = self.steps.clone();
        steps
            .iter_mut()
            .for_each(|steps| steps.push((label, Change::terrain(map.cells(), map.surfaces()))));
        let (warnings, unsaved_warnings) = (self.warnings.clone(), self.unsaved_warnings.clone());
        Self {
            map,
            marks,
            pieces: None,
            likely_start: None,
            warnings,
            unsaved_warnings,
            steps,
            ..*self
        }
    }

    /// Gives `job` the steps and the warnings that it would have got from making this level alone.
    pub fn keep(self, job: &mut Job) -> (Map, Marks) {
        for (label, change) in self.steps.into_iter().flatten() {
            job.record(label, || change);
        }
        job.warnings.extend(self.warnings);
        job.unsaved_warnings.extend(self.unsaved_warnings);
        (self.map, self.marks)
    }
}

/// Passes progress and cancellation on, and holds the steps back.
struct Relay<'a, 'b> {
    job: &'a mut Job<'b>,
    steps: Option<Vec<(&'static str, Change)>>,
}

impl Observer for Relay<'_, '_> {
    fn wants_steps(&self) -> bool {
        self.steps.is_some()
    }

    fn step(&mut self, label: &'static str, change: Change) {
        self.steps.get_or_insert_default().push((label, change));
    }

    fn expects_refusal(&self) -> bool {
        self.job.expects_refusal()
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.job.progress(ratio).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}
