//! What every stage receives: the seed, the list of warnings, and the observer.

use std::ops::ControlFlow;

use crate::base::grid::Grid;
use crate::base::random::{Stage, Stream};
use crate::base::{pausing, threads};
use crate::map::{Partition, SurfaceTypes, Surfaces};
use crate::{CellKind, Error, Rect, Result};

/// A smaller map takes less time than starting a thread saves.
const CELLS_FOR_THREADS: usize = 1 << 17;

/// What one step of a generation did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The whole terrain after the step.
    Terrain(Grid<CellKind>),
    /// These rectangles became that kind of cell, in order. A corridor leaves open cells as they are.
    Cells(Vec<(Rect, CellKind)>),
    /// The whole terrain and its surfaces after the step.
    TerrainAndSurfaces(Grid<CellKind>, Surfaces),
    /// These partitions were added.
    Partitions(Vec<Partition>),
}

impl Change {
    /// A copy of `cells`, and of `surfaces` if there are any.
    pub(crate) fn terrain(cells: &Grid<CellKind>, surfaces: &Surfaces) -> Self {
        if surfaces.is_empty() {
            return Self::Terrain(cells.clone());
        }
        Self::TerrainAndSurfaces(cells.clone(), surfaces.clone())
    }
}

/// A point at which a generation can pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    BetweenStages,
    WithinStage,
}

/// Follows a generation. The default methods do nothing, and no observer can change the map.
pub trait Observer {
    /// Whether to call [`Observer::step`]. If false, no time is spent on describing steps.
    fn wants_steps(&self) -> bool {
        false
    }

    /// Receives a finished step. `label` is the step's name for users.
    fn step(&mut self, _label: &'static str, _change: Change) {}

    /// Receives the progress, from 0 to 1. Returning `Break` cancels the generation.
    fn progress(&mut self, _ratio: f32) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Whether [`generate_with_pauses`](crate::generate_with_pauses) is to pause at such a point.
    fn wants_pause(&self, _point: Pause) -> bool {
        false
    }

    /// Whether work on a large map may be shared with other threads. Shared work cannot pause.
    fn allows_threads(&self) -> bool {
        !self.wants_pause(Pause::BetweenStages)
    }

    /// Whether the same layout gave [`Error::SeedRefused`] for another seed. The layout then skips
    /// the trial of its settings, which would give the same answer.
    fn expects_refusal(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// Follows nothing, and keeps all work on the calling thread.
#[derive(Clone, Copy, Debug)]
pub struct OneThread;

impl Observer for OneThread {
    fn allows_threads(&self) -> bool {
        false
    }
}

impl Pause {
    /// Pauses if `observer` wants to.
    pub async fn offer(self, observer: &dyn Observer) {
        if observer.wants_pause(self) {
            pausing::pause().await;
        }
    }
}

/// One generation in progress.
pub struct Job<'a> {
    pub(crate) seed: i64,
    pub(crate) depth: i64,
    pub(crate) warnings: Vec<String>,
    pub(crate) unsaved_warnings: Vec<String>,
    pub(crate) surface_types: SurfaceTypes,
    observer: &'a mut dyn Observer,
    /// The range of the overall progress that the current stage covers.
    window: (f32, f32),
    reported: f32,
    /// Whether it is one of many attempts, whose stages are all steps of one stage of the outer job.
    is_repeat: bool,
}

impl<'a> Job<'a> {
    pub fn new(seed: i64, depth: i64, observer: &'a mut dyn Observer) -> Self {
        Self {
            seed,
            depth,
            warnings: Vec::new(),
            unsaved_warnings: Vec::new(),
            surface_types: SurfaceTypes::default(),
            observer,
            window: (0.0, 0.0),
            reported: 0.0,
            is_repeat: false,
        }
    }

    /// The random numbers of `stage`, from their beginning.
    pub fn stream(&self, stage: Stage) -> Stream {
        self.branch(stage, 0)
    }

    /// Another stream of `stage`, for a retry or an independent part.
    pub fn branch(&self, stage: Stage, branch: u32) -> Stream {
        Stream::new(self.seed, self.depth, stage, branch)
    }

    /// Adds a warning that the request was met only in part.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Adds one of the map's [unsaved warnings](crate::Map::unsaved_warnings), which begins with its
    /// owner's name.
    pub fn warn_unsaved(&mut self, warning: String) {
        self.unsaved_warnings.push(warning);
    }

    /// Whether the observer records steps.
    pub fn is_recording(&self) -> bool {
        self.observer.wants_steps()
    }

    /// Whether work on that many cells is to be shared with other threads.
    pub(crate) fn may_use_threads(&self, cells: usize) -> bool {
        cells >= CELLS_FOR_THREADS && threads::core_count() > 1 && self.observer.allows_threads()
    }

    /// See [`Observer::expects_refusal`].
    pub fn expects_refusal(&self) -> bool {
        self.observer.expects_refusal()
    }

    /// Reports a step. `change` runs only if the observer records steps.
    pub fn record(&mut self, label: &'static str, change: impl FnOnce() -> Change) {
        if self.is_recording() {
            self.observer.step(label, change());
        }
    }

    /// Reports how far the current stage is, from 0 to 1. Fails if the job was cancelled.
    pub fn progress(&mut self, ratio: f32) -> Result<()> {
        let (from, to) = self.window;
        // A retry starts over, but a progress bar should not.
        self.reported = self.reported.max(from + (to - from) * ratio.min(1.0));
        match self.observer.progress(self.reported) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }

    /// As [`Self::progress`], at a point where the stage can pause.
    pub async fn checkpoint(&mut self, ratio: f32) -> Result<()> {
        Pause::WithinStage.offer(self.observer).await;
        self.progress(ratio)
    }

    /// Ends a stage, after which the generation can pause.
    pub(crate) async fn end_stage(&self) {
        let point = if self.is_repeat { Pause::WithinStage } else { Pause::BetweenStages };
        point.offer(self.observer).await;
    }

    /// Runs `work` with another seed, and holds its steps and warnings back for [`Self::keep`].
    pub(crate) async fn attempt<T>(
        &mut self,
        seed: i64,
        work: impl AsyncFnOnce(&mut Job) -> T,
    ) -> (T, Report) {
        let (depth, surface_types) = (self.depth, self.surface_types.clone());
        let is_repeat = self.is_repeat || seed != self.seed;
        let mut relay = Relay { steps: self.is_recording().then(Vec::new), job: self };
        let mut job = Job { surface_types, is_repeat, ..Job::new(seed, depth, &mut relay) };
        let result = work(&mut job).await;
        let Job { warnings, unsaved_warnings, .. } = job;
        (result, Report { steps: relay.steps, warnings, unsaved_warnings })
    }

    /// Reports the steps and warnings of an attempt as this job's own.
    pub(crate) fn keep(&mut self, report: Report) {
        for (label, change) in report.steps.into_iter().flatten() {
            self.record(label, || change);
        }
        self.warnings.extend(report.warnings);
        self.unsaved_warnings.extend(report.unsaved_warnings);
    }

    /// Begins a stage that ends when the overall progress reaches `until`.
    pub(crate) fn begin_stage(&mut self, until: f32) -> Result<()> {
        self.window = (self.window.1, until);
        self.progress(0.0)
    }
}

/// The steps and the warnings of work that may yet be thrown away.
#[derive(Clone)]
pub(crate) struct Report {
    /// `None` if nobody records the steps.
    pub steps: Option<Vec<(&'static str, Change)>>,
    warnings: Vec<String>,
    unsaved_warnings: Vec<String>,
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

    fn wants_pause(&self, point: Pause) -> bool {
        self.job.observer.wants_pause(point)
    }

    fn allows_threads(&self) -> bool {
        self.job.observer.allows_threads()
    }

    fn expects_refusal(&self) -> bool {
        self.job.expects_refusal()
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.job.progress(ratio).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}
