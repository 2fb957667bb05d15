//! Runs work on a thread, which touches only plain Rust data, or else a step at a time.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use dungeon_core::base::pausing::{self, Pausable};
use dungeon_core::generate::job::{Observer, Pause};
use dungeon_core::{Error, Result};

/// Every thread that may still run, since none may outlive the library.
static THREADS: Mutex<Vec<(JoinHandle<()>, TaskStatus)>> = Mutex::new(Vec::new());

/// Runs one task at a time, so that a burst of requests needs the memory of one.
#[derive(Default)]
pub struct Worker {
    one_at_a_time: Arc<Mutex<()>>,
}

/// Work in progress. Dropping it cancels the work without waiting for it.
pub struct Task<T> {
    result: Arc<Mutex<Option<Result<T>>>>,
    status: TaskStatus,
    /// `None` if a thread does the work.
    steps: Option<Rc<Steps<T>>>,
}

/// Whether to stop, and the bits of the progress.
#[derive(Clone, Default)]
struct TaskStatus(Arc<(AtomicBool, AtomicU32)>);

/// Work that the main thread does.
struct Steps<T> {
    /// Empty during a step, and after the last.
    work: Cell<Option<Pausable<'static, Result<T>>>>,
    deadline: Rc<Cell<Option<Instant>>>,
}

/// Pauses after each stage, and within a stage once the deadline has passed.
struct StepObserver {
    status: TaskStatus,
    /// With `None`, it never pauses.
    deadline: Rc<Cell<Option<Instant>>>,
}

impl Worker {
    /// Without a thread, by choice or because the platform has none, the caller must take each
    /// [`Task::next_step`].
    pub fn start<T: Send + 'static>(
        &self,
        use_thread: bool,
        work: impl AsyncFnOnce(&mut dyn Observer) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        let mut task = Task { result: Arc::default(), status: TaskStatus::default(), steps: None };
        // A thread that cannot start leaves the work here.
        let work = Arc::new(Mutex::new(Some(work)));
        let (one_at_a_time, theirs) = (self.one_at_a_time.clone(), work.clone());
        let (result, mut status) = (task.result.clone(), task.status.clone());
        let run = move || {
            let _running = lock(&one_at_a_time);
            let work = lock(&theirs).take();
            let outcome = catching_panics(|| Some(pausing::finish(work?(&mut status))));
            *lock(&result) = outcome;
        };
        let spawn = || thread::Builder::new().name("dungeon".into()).spawn(run).ok();
        if let Some(thread) = use_thread.then(spawn).flatten() {
            let mut threads = lock(&THREADS);
            threads.retain(|(thread, _)| !thread.is_finished());
            threads.push((thread, task.status.clone()));
        } else if let Some(work) = lock(&work).take() {
            let deadline = Rc::new(Cell::new(None));
            let mut observer =
                StepObserver { status: task.status.clone(), deadline: deadline.clone() };
            let work: Pausable<_> = Box::pin(async move { work(&mut observer).await });
            task.steps = Some(Rc::new(Steps { work: Some(work).into(), deadline }));
        }
        task
    }
}

/// Whoever awaits a result must hear of a panic too.
fn catching_panics<T>(work: impl FnOnce() -> Option<Result<T>>) -> Option<Result<T>> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let fault = "The generator met a fault of its own. Please report the log.";
        Some(Err(Error::Refused(fault.into())))
    })
}

impl<T> Task<T> {
    /// For a task without a thread, the work of one stage, which ends early after `deadline`. With
    /// `None`, all the work that is left. It may call scripts, so its caller must not be bound.
    pub fn next_step(&self, deadline: Option<Instant>) -> Option<impl FnOnce() + use<T>> {
        let (steps, result) = (self.steps.clone()?, self.result.clone());
        Some(move || {
            let Some(mut work) = steps.work.take() else { return };
            steps.deadline.set(deadline);
            match catching_panics(|| pausing::resume(work.as_mut())) {
                None => steps.work.set(Some(work)),
                outcome => *lock(&result) = outcome,
            }
        })
    }

    /// The result, once.
    pub fn poll(&self) -> Option<Result<T>> {
        lock(&self.result).take()
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.status.0.1.load(Ordering::Relaxed))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.status.cancel();
    }
}

impl TaskStatus {
    fn cancel(&self) {
        self.0.0.store(true, Ordering::Relaxed);
    }
}

impl Observer for TaskStatus {
    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        let (is_cancelled, progress) = &*self.0;
        progress.store(ratio.to_bits(), Ordering::Relaxed);
        if is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Observer for StepObserver {
    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.status.progress(ratio)
    }

    fn allows_threads(&self) -> bool {
        false
    }

    fn wants_pause(&self, point: Pause) -> bool {
        self.deadline.get().is_some_and(|it| point == Pause::BetweenStages || Instant::now() >= it)
    }
}

/// Cancels all work and waits for it, before the library is unloaded.
pub fn stop_all() {
    let threads = std::mem::take(&mut *lock(&THREADS));
    threads.iter().for_each(|(_, status)| status.cancel());
    threads.into_iter().for_each(|(thread, _)| drop(thread.join()));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
