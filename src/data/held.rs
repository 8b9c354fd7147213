//! Holds the last good value of one source, and decides what may replace it.

use std::path::Path;

use super::age::Birth;
use super::copies::Stored;
use super::declaration::Declaration;
use super::format::{self, Content, Options, Parsed};
use super::http::Validators;
use super::shelf;
use super::trouble::Trouble;
use crate::template::Value;

/// What there is to say of a source.
#[derive(Clone, Default)]
pub(super) struct Status {
    pub(super) good: Option<(Value, Birth)>,
    /// What went wrong at the last try, once there has been one.
    pub(super) outcome: Option<Result<(), Trouble>>,
    pub(super) warnings: Vec<Trouble>,
}

struct Held {
    parsed: Parsed,
    hash: String,
    validators: Validators,
    is_stored: bool,
}

pub(super) struct Keeper {
    pub(super) status: Status,
    subject: String,
    options: Options,
    stored: Option<Stored>,
    held: Option<Held>,
}

impl Keeper {
    /// Starts from the stored copy, if there is one.
    pub(super) fn new(declaration: &Declaration, store: Option<&Path>) -> Self {
        let mut keeper = Self {
            status: Status::default(),
            subject: declaration.subject(),
            options: declaration.options.clone(),
            stored: store.map(|store| Stored::new(store, &declaration.place)),
            held: None,
        };
        if let Some((content, validators, current)) = keeper.stored.as_ref().and_then(Stored::load)
            && let Ok(parsed) = format::parse(&content, &keeper.options)
        {
            let hash = shelf::hash([&*content.bytes]);
            keeper.hold(Held { parsed, hash, validators, is_stored: true }, Birth::at(current));
        }
        keeper
    }

    /// For asking the server whether what is held is still current.
    pub(super) fn validators(&self) -> Validators {
        self.held.as_ref().map(|held| held.validators.clone()).unwrap_or_default()
    }

    pub(super) fn offer(&mut self, content: Content, validators: Validators, birth: Birth) {
        let hash = shelf::hash([&*content.bytes]);
        if let Some(held) = self.held.as_mut().filter(|held| held.hash == hash) {
            held.validators = validators;
        } else {
            let earlier = self.held.as_ref().map(|held| &held.parsed);
            match format::parse(&content, &self.options)
                .and_then(|parsed| parsed.in_place_of(earlier, content.base.is_some()))
            {
                Ok(parsed) => self.hold(Held { parsed, hash, validators, is_stored: false }, birth),
                Err(trouble) => return self.fail(trouble),
            }
        }
        self.confirm(birth);
        if let (Some(stored), Some(held)) = (&self.stored, self.held.as_mut().filter(|held| !held.is_stored)) {
            let saved = stored.save(&content, &held.validators);
            held.is_stored = saved.is_ok();
            let warning = saved.err().map(|error| {
                Trouble::new(format!("its copy cannot be stored: {error}"), "check the state folder and the disk")
            });
            self.status.warnings = named(held.parsed.warnings.iter().chain(&warning), &self.subject);
        }
    }

    /// Notes that what is held is still current.
    pub(super) fn confirm(&mut self, birth: Birth) {
        let Some(held) = &mut self.held else { return };
        held.is_stored = held.is_stored && self.stored.as_ref().is_some_and(|stored| stored.confirm().is_ok());
        self.status.good = Some((held.parsed.value.clone(), birth));
        self.status.outcome = Some(Ok(()));
    }

    pub(super) fn fail(&mut self, trouble: Trouble) {
        self.status.outcome = Some(Err(trouble.of(&self.subject)));
    }

    fn hold(&mut self, held: Held, birth: Birth) {
        self.status.good = Some((held.parsed.value.clone(), birth));
        self.status.warnings = named(&held.parsed.warnings, &self.subject);
        self.held = Some(held);
    }
}

fn named<'a>(troubles: impl IntoIterator<Item = &'a Trouble>, subject: &str) -> Vec<Trouble> {
    troubles.into_iter().map(|trouble| trouble.clone().of(subject)).collect()
}
