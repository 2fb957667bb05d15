//! Runs work on a thread, which touches only plain Rust data.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use dungeon_core::generate::job::Observer;
use dungeon_core::{Error, Result};

/// Every thread that may still run, since none may outlive the library.
static THREADS: Mutex<Vec<(JoinHandle<()>, TaskStatus)>> = Mutex::new(Vec::new());

type Work<T> = Box<dyn FnOnce(&mut dyn Observer) -> Result<T> + Send>;

/// Runs one task at a time, so that a burst of requests needs the memory of one.
#[derive(Default)]
pub struct Worker {
    one_at_a_time: Arc<Mutex<()>>,
}

/// Work in progress. Dropping it cancels the work without waiting for it.
pub struct Task<T> {
    shared: Arc<Shared<T>>,
    has_thread: bool,
}

struct Shared<T> {
    work: Mutex<Option<Work<T>>>,
    result: Mutex<Option<Result<T>>>,
    status: TaskStatus,
}

/// Whether to stop, and the bits of the progress.
#[derive(Clone, Default)]
struct TaskStatus(Arc<(AtomicBool, AtomicU32)>);

impl Worker {
    /// Without a thread, by choice or because the platform has none, the first poll does the work.
    pub fn start<T: Send + 'static>(
        &self,
        use_thread: bool,
        work: impl FnOnce(&mut dyn Observer) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        let work = Mutex::new(Some(Box::new(work) as Work<T>));
        let shared =
            Arc::new(Shared { work, result: Mutex::new(None), status: TaskStatus::default() });
        let (one_at_a_time, theirs) = (self.one_at_a_time.clone(), shared.clone());
        let run = move || {
            let _running = lock(&one_at_a_time);
            theirs.run();
        };
        let thread = use_thread
            .then(|| thread::Builder::new().name("dungeon".into()).spawn(run).ok())
            .flatten();
        let has_thread = thread.is_some();
        let mut threads = lock(&THREADS);
        threads.retain(|(thread, _)| !thread.is_finished());
        threads.extend(thread.map(|thread| (thread, shared.status.clone())));
        Task { shared, has_thread }
    }
}

impl<T> Shared<T> {
    fn run(&self) {
        let Some(work) = lock(&self.work).take() else { return };
        // Whoever awaits the result must hear of a panic too.
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            work(&mut self.status.clone())
        }));
        let fault = || {
            Error::Refused("The generator met a fault of its own. Please report the log.".into())
        };
        *lock(&self.result) = Some(result.unwrap_or_else(|_| Err(fault())));
    }
}

impl<T> Task<T> {
    /// The work that the next poll would do, for a caller that must not be bound meanwhile.
    pub fn work_without_thread(&self) -> Option<impl FnOnce() + use<T>> {
        let shared = self.shared.clone();
        (!self.has_thread).then_some(move || shared.run())
    }

    /// The result, once.
    pub fn poll(&self) -> Option<Result<T>> {
        if !self.has_thread {
            self.shared.run();
        }
        lock(&self.shared.result).take()
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.status.0.1.load(Ordering::Relaxed))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.shared.status.cancel();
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

/// Cancels all work and waits for it, before the library is unloaded.
pub fn stop_all() {
    let threads = std::mem::take(&mut *lock(&THREADS));
    threads.iter().for_each(|(_, status)| status.cancel());
    threads.into_iter().for_each(|(thread, _)| drop(thread.join()));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
