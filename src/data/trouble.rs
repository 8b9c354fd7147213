//! What is wrong with a source.

use crate::document::Fault;

/// A cause and its remedy. It holds no header, and no more of a URL than its host.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {help}")]
pub struct Trouble {
    message: String,
    help: String,
}

impl Trouble {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    pub(super) fn cause(&self) -> &str {
        &self.message
    }

    /// Names the file or the server that has it.
    pub(super) fn of(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    pub(super) fn too_large(mebibytes: u64) -> Self {
        Self::new(format!("it is larger than {mebibytes} MiB"), "leave out what the sign does not show")
    }
}

impl From<Trouble> for Fault {
    fn from(trouble: Trouble) -> Self {
        Self::new(trouble.message, trouble.help)
    }
}
