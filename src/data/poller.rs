//! Sources that are URLs. Each has a thread, so that a slow one delays no other.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::age::Birth;
use super::held::{Keeper, Status};
use super::http::{self, Answer, Cause, Request};
use super::signal::{Signal, Wake};
use super::trouble::Trouble;
use super::{MAX_MEBIBYTES, backoff};

const NICENESS: i32 = 10;

/// The thread ends once this is dropped, after any fetch that is under way.
pub(super) struct Poller {
    pub(super) status: Arc<Signal<Status>>,
    _alive: Sender<()>,
}

impl Poller {
    pub(super) fn start(request: Request, refresh: Duration, keeper: Keeper, wake: Wake) -> Self {
        let status = Arc::new(Signal::<Status>::default());
        *status.lock() = keeper.status.clone();
        let (_alive, owner) = mpsc::channel();
        let job = Job { request, refresh, keeper, status: status.clone(), owner, wake };
        if let Err(trouble) = spawn(|| job.run()) {
            status.lock().outcome = Some(Err(trouble));
        }
        Self { status, _alive }
    }
}

/// Starts a thread of low priority.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Trouble> {
    let started = thread::Builder::new().name("fetch".into()).spawn(|| {
        // On Linux this lowers only the one thread.
        _ = rustix::process::nice(NICENESS);
        work();
    });
    started.map(drop).map_err(|error| Trouble::new(format!("cannot start fetching: {error}"), "use fewer URLs"))
}

struct Job {
    request: Request,
    refresh: Duration,
    keeper: Keeper,
    status: Arc<Signal<Status>>,
    owner: Receiver<()>,
    wake: Wake,
}

impl Job {
    fn run(mut self) {
        let mut failures = 0_u32;
        loop {
            let started = Instant::now();
            let answer = http::fetch(&self.request, &self.keeper.validators(), MAX_MEBIBYTES);
            if self.owner.try_recv() == Err(TryRecvError::Disconnected) {
                return;
            }
            let cause = answer.as_ref().map_or_else(|failure| failure.cause, |_| Cause::Refused);
            match answer {
                Ok(Answer { new: None, .. }) => self.keeper.confirm(Birth::now()),
                Ok(Answer { new: Some((content, validators)), .. }) => {
                    self.keeper.offer(content, validators, Birth::now());
                }
                Err(failure) => self.keeper.fail(failure.trouble),
            }
            self.publish();
            let delay = if self.keeper.status.outcome == Some(Ok(())) {
                failures = 0;
                self.refresh.saturating_sub(started.elapsed()).max(self.refresh / 2)
            } else {
                failures = failures.saturating_add(1);
                backoff::delay(failures, cause, self.refresh)
            };
            if self.owner.recv_timeout(delay) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn publish(&self) {
        let status = &self.keeper.status;
        let before = self.status.change(|shared| std::mem::replace(shared, status.clone()));
        // A success changes at least the age. The same failure again changes nothing.
        if status.outcome == Some(Ok(())) || status.outcome != before.outcome {
            (self.wake)();
        }
    }
}
