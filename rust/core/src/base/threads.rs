//! Shares work with other threads, where there are any.
//!
//! No thread outlives a call, so the library can be unloaded between any two calls.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

/// How many threads can run at once. It is 1 on the web.
pub fn core_count() -> usize {
    static COUNT: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// The threads of [`with_helpers`]. Each holds a sender until it ends or panics.
pub struct Helpers(Receiver<()>);

impl Helpers {
    /// Waits until all have ended, but no longer than `time`. True if they have.
    pub fn end_within(&self, time: Duration) -> bool {
        self.0.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }
}

/// Runs `own` on this thread, and `help` once on each of up to `count` new threads. Threads may fail
/// to start, so `own` must be able to do all the work.
pub fn with_helpers<T>(count: usize, help: impl Fn() + Sync, own: impl FnOnce(Helpers) -> T) -> T {
    let (help, (sender, receiver)) = (&help, mpsc::channel());
    thread::scope(|scope| {
        std::iter::repeat_n(sender, count).all(|sender| {
            let run = move || {
                help();
                drop(sender);
            };
            thread::Builder::new().spawn_scoped(scope, run).is_ok()
        });
        own(Helpers(receiver))
    })
}

/// Runs `own` on this thread, and `other` on whichever thread is free first.
pub fn join<A, B: Send>(own: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    let state = Mutex::new((Some(other), None));
    let help = || {
        if let Ok(mut state) = state.try_lock()
            && let Some(other) = state.0.take()
        {
            state.1 = Some(other());
        }
    };
    let first = with_helpers(1, help, |_| {
        let first = own();
        help();
        first
    });
    let second = state.into_inner().ok().and_then(|state| state.1);
    (first, second.expect("one of the two threads has done the work"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn every_helper_has_finished_when_the_call_returns() {
        let calls = AtomicUsize::new(0);
        let own = with_helpers(3, || _ = calls.fetch_add(1, Ordering::Relaxed), |_| "own");
        assert_eq!((own, calls.into_inner()), ("own", 3));
    }

    #[test]
    fn the_caller_can_act_while_it_waits_for_a_helper() {
        let both = std::sync::Barrier::new(2);
        let own = |helpers: Helpers| {
            let is_early = helpers.end_within(Duration::from_millis(1));
            both.wait();
            (is_early, helpers.end_within(Duration::from_secs(60)))
        };
        assert_eq!(with_helpers(1, || _ = both.wait(), own), (false, true));
        assert!(with_helpers(0, || (), |helpers| helpers.end_within(Duration::ZERO)));
    }

    #[test]
    fn a_join_gives_both_results_whichever_thread_is_faster() {
        for round in 0..200 {
            let sum = |count: u64| (0..count).map(std::hint::black_box).sum::<u64>();
            let counts = [round * 50, 10_000 - round * 50];
            assert_eq!(join(|| sum(counts[0]), || sum(counts[1])), counts.map(sum).into());
        }
    }
}
