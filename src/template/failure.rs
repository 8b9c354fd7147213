//! Why a template has no result.

use minijinja::{Error, ErrorKind};

use crate::document::Fault;

pub(super) type Outcome<T = minijinja::Value> = Result<T, Failure>;

/// A [`Fault`] that can pass through minijinja, and be remembered.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct Failure {
    message: String,
    help: String,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::new(failure.message, failure.help)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::from(ErrorKind::InvalidOperation).with_source(failure)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if let Some(ours) = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let cause = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
        Self::new(format!("the template failed: {cause}"), "check the values that it works with")
    }
}
