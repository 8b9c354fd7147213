//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Also after a panic on another thread. Nothing here is left half changed, and the console has to come back then too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
