//! The last good copy of each source, on the disk.
//!
//! A copy is one line of JSON that describes it, and then the bytes as they came. Its time of modification is when it
//! was last known to be current, so an unchanged source is never written again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use serde_json::json;

use super::declaration::Place;
use super::format::Content;
use super::http::Validators;
use super::shelf;
use crate::store;

/// A copy with another version is ignored, and replaced by the next good one.
const VERSION: u64 = 1;
const FOLDER: &str = "sources";
/// Sources that a show no longer has are kept while all fit in this, in case the edit is undone.
const BUDGET: u64 = 64 << 20;

/// Where one source's copy is kept.
pub(super) struct Stored(PathBuf);

/// The name of the copy of what is at `place`.
pub(super) fn name(place: &Place) -> String {
    match place {
        Place::File(path) => name_for(path),
        Place::Url { request, .. } => {
            shelf::hash([request.address.url().as_str().as_bytes()].into_iter().chain(request.headers.identity()))
        }
    }
}

/// A file name that stands for `path`, the same in every version.
pub fn name_for(path: &Path) -> String {
    shelf::hash([std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
        .as_path()
        .as_os_str()
        .as_encoded_bytes()])
}

pub(super) fn prune(store: &Path, is_in_use: impl Fn(&str) -> bool) {
    shelf::prune(&store.join(FOLDER), BUDGET, is_in_use);
}

impl Stored {
    pub(super) fn new(store: &Path, place: &Place) -> Self {
        Self(store.join(FOLDER).join(name(place)))
    }

    pub(super) fn load(&self) -> Option<(Content, Validators, Timestamp)> {
        let current = self.0.metadata().ok()?.modified().ok()?.try_into().ok()?;
        let mut bytes = fs::read(&self.0).ok()?;
        let end = bytes.iter().position(|byte| *byte == b'\n')?;
        let about: serde_json::Value = serde_json::from_slice(bytes.drain(..=end).as_slice()).ok()?;
        if about["version"] != VERSION || about["hash"] != shelf::hash([&*bytes]) {
            return None;
        }
        shelf::mark_used(&self.0);
        let text = |key: &str| about[key].as_str().map(str::to_owned);
        let content =
            Content { bytes, extension: text("extension"), content_type: text("content_type"), base: text("base") };
        Some((content, Validators { etag: text("etag"), last_modified: text("last_modified") }, current))
    }

    pub(super) fn save(&self, content: &Content, validators: &Validators) -> std::io::Result<()> {
        let Content { bytes, extension, content_type, base } = content;
        let about = json!({
            "version": VERSION,
            "hash": shelf::hash([&**bytes]),
            "extension": extension,
            "content_type": content_type,
            "base": base,
            "etag": validators.etag,
            "last_modified": validators.last_modified,
        });
        store::write(&self.0, &[format!("{about}\n").as_bytes(), bytes].concat())
    }

    /// Notes that the copy is still what the source holds.
    pub(super) fn confirm(&self) -> std::io::Result<()> {
        File::open(&self.0)?.set_modified(SystemTime::now())
    }
}
