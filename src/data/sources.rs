//! All the data of one show.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::copies;
use super::declaration::{Declaration, Place};
use super::file::FileSource;
use super::held::{Keeper, Status};
use super::pictures::Pictures;
use super::poller::Poller;
use super::signal::Wake;
use super::trouble::Trouble;
use crate::media::PictureFile;
use crate::template::{Freshness, Value};

pub(crate) const MAX_SOURCES: usize = 100;

/// The data at one moment.
#[derive(Debug, Default)]
pub struct Reading {
    /// Each source's last good value: the same object until it changes. One that has none is an empty list.
    pub values: BTreeMap<String, Value>,
    /// Whether each source's last try succeeded, and when its value is from.
    pub freshness: BTreeMap<String, Freshness>,
    /// Why a source's last try failed, by its name.
    pub faults: Vec<(String, Trouble)>,
    /// What may not be as meant in data that is used.
    pub warnings: Vec<(String, Trouble)>,
    /// When the next value passes its `max_age`.
    pub next_change: Option<Timestamp>,
}

/// Reads and fetches. Its calls touch the disk, so they belong on a worker; none but `wait` waits for the network.
pub struct Sources {
    store: Option<PathBuf>,
    wake: Wake,
    sources: BTreeMap<String, (Declaration, Running)>,
    pictures: Pictures,
    nothing: Value,
    /// Whether the sources that start now keep no copies, since a visitor's words may be in their URLs.
    pub(crate) is_discreet: bool,
}

enum Running {
    File(Box<FileSource>),
    Url(Poller),
    OneTooMany,
}

impl Sources {
    /// Keeps copies in the folder `store`. `wake` is called, on another thread, when a fetch has changed something.
    pub fn new(store: Option<PathBuf>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake: Wake = Arc::new(wake);
        let pictures = Pictures::new(store.as_deref(), wake.clone());
        Self {
            store,
            wake,
            sources: BTreeMap::new(),
            pictures,
            nothing: Value::from(Vec::<Value>::new()),
            is_discreet: false,
        }
    }

    /// Leaves unchanged sources running. New ones have their files and stored copies read at once.
    pub fn declare(&mut self, declarations: BTreeMap<String, Declaration>) {
        let (mut earlier, mut has_new) = (std::mem::take(&mut self.sources), false);
        for (index, (name, declaration)) in declarations.into_iter().enumerate() {
            let running = match earlier.remove(&name) {
                _ if index >= MAX_SOURCES => Running::OneTooMany,
                Some((same, running)) if same == declaration && !matches!(running, Running::OneTooMany) => running,
                _ => {
                    has_new = true;
                    self.start(&declaration)
                }
            };
            self.sources.insert(name, (declaration, running));
        }
        if let Some(store) = self.store.as_ref().filter(|_| has_new) {
            let used: BTreeSet<_> = self.sources.values().map(|(source, _)| copies::name(&source.place)).collect();
            copies::prune(store, |name| used.contains(name));
        }
    }

    /// Reads the files that have changed, except those that are being written.
    pub fn reread(&mut self, is_being_written: &dyn Fn(&Path) -> bool) {
        for (_, running) in self.sources.values_mut() {
            if let Running::File(source) = running
                && !is_being_written(&source.path)
            {
                source.reread();
            }
        }
    }

    /// Returns once each URL, pictures too, has been tried.
    pub fn wait(&mut self) {
        for (_, running) in self.sources.values() {
            if let Running::Url(poller) = running {
                poller.status.wait_until(|status| status.outcome.is_some());
            }
        }
        self.pictures.wait();
    }

    /// The data when the wall clock shows `now`.
    pub fn read(&mut self, now: Timestamp) -> Reading {
        let mut reading = Reading::default();
        for (name, (declaration, running)) in &mut self.sources {
            reading.values.insert(name.clone(), self.nothing.clone());
            match running {
                Running::File(source) => reading.add(name, declaration, &mut source.keeper.status, now),
                Running::Url(poller) => reading.add(name, declaration, &mut poller.status.lock(), now),
                Running::OneTooMany => {
                    let trouble = Trouble::new(format!("the show has more than {MAX_SOURCES} sources"), "use fewer");
                    reading.add(
                        name,
                        declaration,
                        &mut Status { outcome: Some(Err(trouble)), ..Status::default() },
                        now,
                    );
                }
            }
        }
        reading
    }

    /// The file that holds the picture at `url`, or why there is none. `None` while it is first being fetched.
    pub fn picture(&mut self, url: &str) -> Option<Result<PictureFile, String>> {
        self.pictures.get(url).map(|picture| picture.map_err(|trouble| trouble.to_string()))
    }

    /// Stops fetching the pictures that have not been asked for since the last call.
    pub fn forget_unused_pictures(&mut self) {
        self.pictures.forget_unused();
    }

    fn start(&self, declaration: &Declaration) -> Running {
        let keeper = Keeper::new(declaration, self.store.as_deref().filter(|_| !self.is_discreet));
        match declaration.place.clone() {
            Place::File(path) => Running::File(Box::new(FileSource::open(path, keeper))),
            Place::Url { request, refresh } => {
                Running::Url(Poller::start(*request, refresh, keeper, self.wake.clone()))
            }
        }
    }
}

impl Reading {
    fn add(&mut self, name: &str, declaration: &Declaration, status: &mut Status, now: Timestamp) {
        let fetched = status.good.as_mut().and_then(|(_, birth)| birth.moment(now));
        // With a limit, a copy of unknown age is too old.
        let expiry = declaration.max_age.map(|max_age| {
            fetched.map_or(Timestamp::MIN, |fetched| fetched.checked_add(max_age).unwrap_or(Timestamp::MAX))
        });
        let current = status.good.as_ref().filter(|_| expiry.is_none_or(|expiry| now < expiry));
        if let Some((value, _)) = current {
            self.values.insert(name.to_owned(), value.clone());
            self.next_change = self.next_change.into_iter().chain(expiry).min();
            self.warnings.extend(status.warnings.iter().map(|warning| (name.to_owned(), warning.clone())));
        } else if status.good.is_some() {
            let trouble =
                Trouble::new("the data is older than `max_age`, and is not shown", "update it, and check the clock");
            self.warnings.push((name.to_owned(), trouble.of(&declaration.subject())));
        }
        let ok = current.is_some() && status.outcome == Some(Ok(()));
        self.freshness.insert(name.to_owned(), Freshness { ok, fetched });
        if let Some(Err(trouble)) = &status.outcome {
            self.faults.push((name.to_owned(), trouble.clone()));
        }
    }
}
