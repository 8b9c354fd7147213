//! State that a fetching thread shares with the one that builds the show.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Tells the owner of the sources that something has changed.
pub(super) type Wake = Arc<dyn Fn() + Send + Sync>;

/// A value for whose changes a thread can wait.
#[derive(Default)]
pub(super) struct Signal<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Signal<T> {
    pub(super) fn lock(&self) -> MutexGuard<'_, T> {
        crate::sync::lock(&self.value)
    }

    pub(super) fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }

    pub(super) fn wait_until(&self, is_met: impl Fn(&T) -> bool) {
        drop(self.changed.wait_while(self.lock(), |value| !is_met(value)));
    }

    /// Lets go of the value until it changes, or at most for `limit`.
    pub(super) fn pause<'a>(&self, guard: MutexGuard<'a, T>, limit: Duration) -> MutexGuard<'a, T> {
        self.changed.wait_timeout(guard, limit).unwrap_or_else(PoisonError::into_inner).0
    }
}
