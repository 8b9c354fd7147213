//! Carries new content from any thread to the main loop.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use calloop::ping::Ping;

use crate::scene::Content;

/// New content for the signs that are playing. Its clones lead to the same main loop.
#[derive(Clone, Debug, Default)]
pub struct Updates(Arc<Mutex<Mailbox>>);

#[derive(Debug, Default)]
struct Mailbox {
    latest: BTreeMap<usize, Content>,
    wake: Option<Ping>,
}

impl Updates {
    /// Has the sign of that index play `content`. What that shares with the last plays on. Never blocks for long.
    pub fn send(&self, sign: usize, content: Content) {
        let mut mailbox = self.mailbox();
        mailbox.latest.insert(sign, content);
        mailbox.wake.iter().for_each(Ping::ping);
    }

    pub(super) fn listen(&self, wake: Ping) {
        self.mailbox().wake = Some(wake);
    }

    pub(crate) fn take(&self) -> BTreeMap<usize, Content> {
        std::mem::take(&mut self.mailbox().latest)
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
