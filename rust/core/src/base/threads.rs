//! Shares work with other threads, where there are any.
//!
//! No thread outlives a call, so the library can be unloaded between any two calls.

use std::sync::{LazyLock, Mutex};
use std::thread;

/// How many threads can run at once. It is 1 on the web.
pub fn core_count() -> usize {
    static COUNT: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Runs `own` on this thread, and `help` once on each of up to `helpers` new threads. Threads may fail
/// to start, so `own` must be able to do all the work.
pub fn with_helpers<T>(helpers: usize, help: impl Fn() + Sync, own: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &help).is_ok();
        (0..helpers).all(start);
        own()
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
    let first = with_helpers(1, help, || {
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
        let own = with_helpers(3, || _ = calls.fetch_add(1, Ordering::Relaxed), || "own");
        assert_eq!((own, calls.into_inner()), ("own", 3));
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
