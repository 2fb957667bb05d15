//! Carves and completes each storey by itself, with a seed of its own.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::settings::StackLayout;
use super::sheet;
use super::storey::Storey;
use crate::base::random::Stage;
use crate::base::{pausing, threads};
use crate::generate::carving::Carving;
use crate::generate::job::{Job, Observer, Report};
use crate::generate::layout::{Layout, StoreyCarver};
use crate::generate::terrain;
use crate::{Error, Result};

/// How often a job that waits for other threads looks whether it was cancelled.
const POLL_TIME: Duration = Duration::from_millis(5);

type Carved = Result<(Carving, Report)>;

impl StackLayout {
    /// Large storeys are carved on several threads, unless a script or a modifier has a part in them.
    pub(super) async fn carve_all(
        &self,
        carver: &dyn StoreyCarver,
        job: &mut Job<'_>,
    ) -> Result<Vec<Storey>> {
        let count = self.settings.storey_count as usize;
        let is_shared = carver.is_plain()
            && !self.has_script()
            && job.may_use_threads(count * self.settings.size.area());
        let mut ready =
            if is_shared { self.carve_on_threads(job)? } else { Vec::new() }.into_iter();
        let (mut storeys, types) = (Vec::new(), job.surface_types.for_stack());
        for index in 0..count {
            let (carving, mut report) = match ready.next() {
                Some(carved) => carved?,
                None => self.carve_storey(index, carver, job).await?,
            };
            for (_, change) in report.steps.iter_mut().flatten() {
                sheet::move_step(change, &storeys, &self.settings);
            }
            job.keep(report);
            storeys.push(Storey::new(carving, self.has_doors[index % self.layouts.len()], &types));
        }
        Ok(storeys)
    }

    /// The storeys in order, at least up to the first one that fails.
    fn carve_on_threads(&self, job: &mut Job) -> Result<Vec<Carved>> {
        let (count, next) = (self.settings.storey_count as usize, AtomicUsize::new(0));
        let (is_cancelled, done) = (AtomicBool::new(false), Mutex::new(Vec::new()));
        let lock = || done.lock().expect("no thread panics while it adds a storey");
        let work = |job: &mut Job| {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < count
            {
                let carved = pausing::finish(self.carve_storey(index, &(), job));
                if let Err(error) = &carved {
                    next.store(count, Ordering::Relaxed);
                    is_cancelled.fetch_or(*error == Error::Cancelled, Ordering::Relaxed);
                }
                lock().push((index, carved));
            }
        };
        let (seed, depth, types) = (job.seed, job.depth, job.surface_types.clone());
        let (wants_steps, expects_refusal) = (job.is_recording(), job.expects_refusal());
        let help = || {
            let mut observer = Helper { is_cancelled: &is_cancelled, wants_steps, expects_refusal };
            let mut job = Job::new(seed, depth, &mut observer);
            job.surface_types = types.clone();
            work(&mut job);
        };
        threads::with_helpers(threads::core_count().min(count) - 1, help, |helpers| {
            work(job);
            while !helpers.end_within(POLL_TIME) {
                job.progress(0.0).inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            Ok::<_, Error>(())
        })?;
        let mut done = std::mem::take(&mut *lock());
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, carved)| carved).collect())
    }

    async fn carve_storey(
        &self,
        index: usize,
        carver: &dyn StoreyCarver,
        job: &mut Job<'_>,
    ) -> Carved {
        let (layout, count) = (self.layout_of(index), self.settings.storey_count);
        let seed = job.branch(Stage::Storeys, index as u32).bits() as i64;
        let owner = || format!("storey {index}: {}", layout.name());
        let (carving, report) = job
            .attempt(seed, async |job| {
                job.begin_stage(index as f32 / count as f32)?;
                job.begin_stage((index + 1) as f32 / count as f32)?;
                let mut carving = carver.carve_storey(layout, job).await?;
                job.end_stage().await;
                terrain::complete(&mut carving, job)?;
                for warning in &mut job.warnings {
                    // A modifier's warning begins with its own class.
                    *warning = match warning.starts_with("Dungeon") {
                        true => format!("storey {index}: {warning}"),
                        false => format!("{}: {warning}", owner()),
                    };
                }
                job.end_stage().await;
                Ok(carving)
            })
            .await;
        Ok((carving.map_err(|error: Error| error.within(owner()))?, report))
    }
}

/// Stands in for the job's observer on another thread.
struct Helper<'a> {
    is_cancelled: &'a AtomicBool,
    wants_steps: bool,
    expects_refusal: bool,
}

impl Observer for Helper<'_> {
    fn wants_steps(&self) -> bool {
        self.wants_steps
    }

    fn allows_threads(&self) -> bool {
        false
    }

    fn expects_refusal(&self) -> bool {
        self.expects_refusal
    }

    fn progress(&mut self, _: f32) -> ControlFlow<()> {
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
