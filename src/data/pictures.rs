//! Pictures by URL: which are wanted, and the few threads that fetch them.

mod folder;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::folder::Folder;
use super::address::Address;
use super::declaration::DEFAULT_REFRESH;
use super::http::{self, Cause, Failure, Request, Validators};
use super::signal::{Signal, Wake};
use super::trouble::Trouble;
use super::{backoff, poller, shelf};
use crate::document::quoted;
use crate::media::PictureFile;

const MAX_PICTURES: usize = 2000;
const MAX_MEBIBYTES: u64 = 32;
const THREADS: usize = 4;
/// One thread is always left for other servers.
const MOST_PER_HOST: usize = THREADS - 1;
const SHORTEST_REFRESH: Duration = Duration::from_mins(1);
const LONGEST_REFRESH: Duration = Duration::from_hours(24);

pub(super) struct Pictures {
    shared: Arc<Shared>,
    threads: usize,
}

struct Shared {
    queue: Signal<Queue>,
    folder: Folder,
    wake: Wake,
}

#[derive(Default)]
struct Queue {
    /// By the names of their files.
    wanted: HashMap<String, Wanted>,
    /// The name and the host of each fetch that is under way.
    fetching: Vec<(String, String)>,
    is_closed: bool,
}

struct Wanted {
    address: Address,
    outcome: Option<Result<PictureFile, Trouble>>,
    validators: Validators,
    due: Instant,
    failures: u32,
    is_tried: bool,
    is_asked_for: bool,
}

impl Pictures {
    pub(super) fn new(store: Option<&Path>, wake: Wake) -> Self {
        Self { shared: Arc::new(Shared { queue: Signal::default(), folder: Folder::new(store), wake }), threads: 0 }
    }

    pub(super) fn get(&mut self, url: &str) -> Option<Result<PictureFile, Trouble>> {
        let name = shelf::hash([url.trim().as_bytes()]);
        if let Some(wanted) = self.shared.queue.lock().wanted.get_mut(&name) {
            wanted.is_asked_for = true;
            return wanted.outcome.clone();
        }
        self.want(name, url).transpose()
    }

    pub(super) fn forget_unused(&mut self) {
        self.shared.queue.lock().wanted.retain(|_, wanted| std::mem::take(&mut wanted.is_asked_for));
    }

    pub(super) fn wait(&self) {
        self.shared.queue.wait_until(|queue| queue.wanted.values().all(|wanted| wanted.is_tried));
    }

    fn want(&mut self, name: String, url: &str) -> Result<Option<PictureFile>, Trouble> {
        let address = Address::parse(url)?;
        if self.shared.queue.lock().wanted.values().filter(|wanted| wanted.is_asked_for).count() >= MAX_PICTURES {
            return Err(Trouble::new(format!("the show has more than {MAX_PICTURES} pictures by URL"), "use fewer"));
        }
        if self.threads < THREADS {
            let shared = self.shared.clone();
            poller::spawn(move || shared.work())?;
            self.threads += 1;
        }
        let stored = self.shared.folder.find(&name);
        let wanted = Wanted {
            address,
            outcome: stored.clone().map(Ok),
            validators: Validators::default(),
            due: Instant::now(),
            failures: 0,
            is_tried: false,
            is_asked_for: true,
        };
        self.shared.queue.change(|queue| queue.wanted.insert(name, wanted));
        Ok(stored)
    }
}

impl Drop for Pictures {
    fn drop(&mut self) {
        self.shared.queue.change(|queue| queue.is_closed = true);
        self.shared.folder.close();
    }
}

impl Shared {
    fn work(&self) {
        while let Some((name, address, known)) = self.next_job() {
            let request =
                Request { address, headers: Default::default(), ca_file: None, timeout: http::DEFAULT_TIMEOUT };
            let fetched = http::fetch(&request, &known, MAX_MEBIBYTES).and_then(|answer| {
                let refresh = answer.lifetime.unwrap_or(DEFAULT_REFRESH).clamp(SHORTEST_REFRESH, LONGEST_REFRESH);
                let Some((content, validators)) = answer.new else { return Ok((None, refresh)) };
                let is_in_use = |name: &str| self.queue.lock().wanted.contains_key(name);
                Ok((Some((self.folder.keep(&name, &content.bytes, is_in_use)?, validators)), refresh))
            });
            if self.queue.change(|queue| queue.finish(&name, request.address.host(), fetched)) {
                (self.wake)();
            }
        }
    }

    fn next_job(&self) -> Option<(String, Address, Validators)> {
        let mut queue = self.queue.lock();
        while !queue.is_closed {
            let now = Instant::now();
            let free = queue.wanted.iter().filter(|(name, wanted)| queue.may_start(name, wanted));
            // Those with nothing to show go first.
            let next = free.min_by_key(|(_, wanted)| (wanted.due > now, wanted.outcome.is_some(), wanted.due));
            let delay = next.map_or(LONGEST_REFRESH, |(_, wanted)| wanted.due.saturating_duration_since(now));
            if let Some((name, wanted)) = next.filter(|_| delay.is_zero()) {
                let job = (name.clone(), wanted.address.clone(), wanted.validators.clone());
                queue.fetching.push((job.0.clone(), job.1.host().to_owned()));
                return Some(job);
            }
            queue = self.queue.pause(queue, delay);
        }
        None
    }
}

/// The picture unless it is unchanged, and how long until it is fetched again.
type Fetched = (Option<(PictureFile, Validators)>, Duration);

impl Queue {
    fn may_start(&self, name: &str, wanted: &Wanted) -> bool {
        self.fetching.iter().all(|(other, _)| other != name)
            && self.fetching.iter().filter(|(_, host)| host == wanted.address.host()).count() < MOST_PER_HOST
    }

    /// Says whether anything now gives another answer.
    fn finish(&mut self, name: &str, host: &str, fetched: Result<Fetched, Failure>) -> bool {
        self.fetching.retain(|(other, _)| other != name);
        let has_changed = match fetched {
            Ok(fetched) => self.wanted.get_mut(name).is_some_and(|wanted| wanted.succeed(fetched)),
            Err(failure) => {
                // Or each of a dead server's pictures would wait its turn to find that out.
                let (is_dead, now) = (matches!(failure.cause, Cause::Unreachable | Cause::Silent), Instant::now());
                let is_waiting = |other: &str| self.fetching.iter().all(|(fetching, _)| fetching != other);
                let failed = self.wanted.iter_mut().filter(|(other, wanted)| {
                    *other == name
                        || (is_dead && wanted.address.host() == host && wanted.due <= now && is_waiting(other))
                });
                failed.fold(false, |has_changed, (other, wanted)| wanted.fail(&failure, other == name) | has_changed)
            }
        };
        has_changed && !self.is_closed
    }
}

impl Wanted {
    fn succeed(&mut self, (new, refresh): Fetched) -> bool {
        (self.is_tried, self.failures, self.due) = (true, 0, Instant::now() + refresh);
        let Some((file, validators)) = new else { return false };
        self.validators = validators;
        self.set(Ok(file))
    }

    /// One that has not failed itself comes round sooner, so that a single slow picture cannot starve the rest.
    fn fail(&mut self, failure: &Failure, is_own: bool) -> bool {
        self.failures = self.failures.saturating_add(is_own.into());
        (self.is_tried, self.due) =
            (true, Instant::now() + backoff::delay(self.failures, failure.cause, DEFAULT_REFRESH));
        !matches!(self.outcome, Some(Ok(_)))
            && self.set(Err(failure.trouble.clone().of(&quoted(&self.address.masked()))))
    }

    fn set(&mut self, outcome: Result<PictureFile, Trouble>) -> bool {
        self.outcome.replace(outcome) != self.outcome
    }
}
