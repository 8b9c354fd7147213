//! URLs, which may hold a key and so are never printed whole.

use std::fmt;

use url::{Position, Url};

use super::trouble::Trouble;

const MAX_BYTES: usize = 8192;

/// Whether `text` is meant as a URL rather than as a path.
pub fn is_url(text: &str) -> bool {
    let is_scheme = |scheme: &str| scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.trim_start().split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
}

/// A URL without its user, password and query, for a message.
pub fn masked(url: &str) -> String {
    Address::parse(url).map_or_else(|_| "an invalid URL".to_owned(), |address| address.masked())
}

/// An HTTP or HTTPS URL.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Address(Url);

impl Address {
    pub(super) fn parse(text: &str) -> Result<Self, Trouble> {
        const HELP: &str = "write one such as `https://example.com/menu.csv`";
        if text.len() > MAX_BYTES {
            return Err(Trouble::new(format!("the URL is longer than {MAX_BYTES} bytes"), "shorten it"));
        }
        let mut url = Url::parse(text).map_err(|error| Trouble::new(format!("the URL is not valid: {error}"), HELP))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Trouble::new("only `http` and `https` URLs can be fetched", HELP));
        }
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// All of it, secrets included.
    pub(super) fn url(&self) -> &Url {
        &self.0
    }

    /// The host, and the port if that is not the usual one.
    pub(super) fn host(&self) -> &str {
        &self.0[Position::BeforeHost..Position::AfterPort]
    }

    pub(super) fn masked(&self) -> String {
        format!("{}://{}{}", self.0.scheme(), self.host(), self.0.path())
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.host())
    }
}
