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
            return Err(Trouble::new(
                "only `http` and `https` URLs can be used",
                "write one that starts with `https://`",
            ));
        }
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// With more parts to its path and its query.
    pub(super) fn extended(mut self, path: &[&str], query: &[(&str, &str)]) -> Result<Self, Trouble> {
        // Left out, as a URL would have them, these would make it the address of something else.
        if path.iter().any(|part| matches!(part.trim_matches(char::is_control), "" | "." | "..")) {
            return Err(Trouble::new("a part of `path` is empty, or only dots", "test it with `if` first"));
        }
        if let Some(mut own) = self.0.path_segments_mut().ok().filter(|_| !path.is_empty()) {
            own.pop_if_empty().extend(path);
        }
        query.iter().for_each(|(key, value)| _ = self.0.query_pairs_mut().append_pair(key, value));
        Self::parse(self.0.as_str())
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
