//! Keeps a GridMap's own update away from a thread that writes its cells.
//!
//! The first changed cell queues that update for the main thread, even outside the tree, and the
//! engine crashes if cells change during it. So two deferred calls enclose the update:
//!
//! ```text
//! writing thread   queues "wait"   writes cells   queues "release"
//! main thread        "wait" ......................... the update   "release"
//! ```

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::util::tree;

struct Users {
    /// Threads that are writing cells.
    writers: usize,
    /// The "wait" calls that the main thread has passed, and whose "release" is still to come.
    updates: usize,
}

static USERS: Mutex<Users> = Mutex::new(Users { writers: 0, updates: 0 });
static CHANGED: Condvar = Condvar::new();

/// Cells may be written for as long as this lives. Its thread must not wait for the main thread
/// meanwhile, as loading a resource does.
pub struct GridLock(());

impl GridLock {
    /// `None` on the main thread, which needs no lock.
    pub fn take() -> Option<Self> {
        if tree::is_main_thread() {
            return None;
        }
        users_when(|users| users.updates == 0).writers += 1;
        on_main_thread(|| users_when(|users| users.writers == 0).updates += 1);
        Some(Self(()))
    }
}

impl Drop for GridLock {
    fn drop(&mut self) {
        on_main_thread(|| {
            users_when(|_| true).updates -= 1;
            CHANGED.notify_all();
        });
        users_when(|_| true).writers -= 1;
        CHANGED.notify_all();
    }
}

fn users_when(is_ready: fn(&Users) -> bool) -> MutexGuard<'static, Users> {
    let users = USERS.lock().unwrap_or_else(PoisonError::into_inner);
    CHANGED.wait_while(users, |users| !is_ready(users)).unwrap_or_else(PoisonError::into_inner)
}

fn on_main_thread(work: fn()) {
    #[cfg(not(target_family = "wasm"))]
    godot::builtin::Callable::from_sync_fn("grid_lock", move |_| work()).call_deferred(&[]);
    // A page has no other thread.
    #[cfg(target_family = "wasm")]
    work();
}
