//! Carries new content from any thread to the main loop.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use calloop::ping::Ping;

use crate::runtime::Urgency;
use crate::scene::{Content, Order};
use crate::sync::lock;
use crate::units::Time;

/// News for the signs that are playing. Its clones lead to the same main loop.
#[derive(Clone, Debug, Default)]
pub struct Updates(Arc<Mutex<Mailbox>>);

/// News for one sign.
#[derive(Clone, Debug, Default)]
pub struct Update {
    /// What to play. What that shares with the last plays on.
    pub content: Option<Content>,
    /// To be carried out after that.
    pub orders: Vec<Order>,
    /// How long it may wait for what it has to load.
    pub urgency: Urgency,
    /// The monotonic clock at the touch that it answers.
    pub cause: Option<Time>,
}

#[derive(Debug, Default)]
struct Mailbox {
    latest: BTreeMap<usize, Update>,
    wake: Option<Ping>,
}

impl Updates {
    /// For the sign of that index. Content that has not been taken yet is replaced. Never blocks for long.
    pub fn send(&self, sign: usize, Update { content, orders, urgency, cause }: Update) {
        let mailbox = &mut *lock(&self.0);
        let all = mailbox.latest.entry(sign).or_default();
        (all.content, all.urgency, all.cause) =
            (content.or(all.content.take()), all.urgency.max(urgency), all.cause.or(cause));
        all.orders.extend(orders);
        mailbox.wake.iter().for_each(Ping::ping);
    }

    pub(super) fn listen(&self, wake: Ping) {
        lock(&self.0).wake = Some(wake);
    }

    pub(crate) fn take(&self) -> BTreeMap<usize, Update> {
        std::mem::take(&mut lock(&self.0).latest)
    }
}
