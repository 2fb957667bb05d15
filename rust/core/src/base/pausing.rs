//! Work that can pause and go on later, for a game that has no thread to spare.
//!
//! Such work is a future. It never waits for anything, so it needs no executor: each poll runs it
//! up to its next [`pause`].

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work that can pause, where its type has no name or must be known to a trait object.
pub type Pausable<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Returns to the caller of [`resume`], once.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Runs `work` up to its next pause, or to its result. Work that gave a result must not be resumed.
///
/// ```
/// use dungeon_core::base::pausing::{pause, resume};
///
/// let mut work = Box::pin(async {
///     pause().await;
///     7
/// });
/// assert_eq!(resume(work.as_mut()), None);
/// assert_eq!(resume(work.as_mut()), Some(7));
/// ```
pub fn resume<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs `work` through all its pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}
