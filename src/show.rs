//! Show files, with their data, and folders of media become items.
//!
//! `build` walks the [`document`](crate::document), and gives every value to a parser in `value`. A [`Script`] has it do
//! so twice: in a *rehearsal* with no data, which finds the file's own mistakes, and then whenever anything changes.

mod action;
mod binding;
mod build;
mod disk;
mod files;
mod folder;
mod header;
mod home;
mod manuscript;
mod script;
mod state;
mod value;
mod verify;
mod visit;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use disk::Unfinished;
pub use folder::SHOW_NAMES;
pub use script::Script;
pub use visit::Visit;

pub use crate::document::{Problem, Problems, Severity};
use crate::locale::Locale;
use crate::scene::Content;
use crate::units::{Time, Vec2};

/// The shape of a screen about which nothing is known.
const USUAL_SHAPE: Vec2 = Vec2::new(1920.0, 1080.0);

/// A show as it is at one moment.
#[derive(Debug)]
pub struct Show {
    /// What to play.
    pub content: Content,
    /// What is wrong, but does not keep the show from playing.
    pub warnings: Problems,
    /// When the time alone may next make it another.
    pub next_change: Option<Timestamp>,
}

/// What a show learns from the device that plays it.
#[derive(Clone, Debug, Default)]
pub struct Device {
    /// `screen.name`.
    pub name: String,
    /// `screen.vars`.
    pub variables: BTreeMap<String, String>,
    /// These lie over the show's own `state`.
    pub state: BTreeMap<String, String>,
    /// For a show that names none. Without one, it is the system's.
    pub zone: Option<TimeZone>,
    /// For a show that names none.
    pub locale: Locale,
    /// Where the last good show and data are kept for the next start.
    pub state_dir: Option<PathBuf>,
    /// Whether webhooks are really called.
    pub calls_webhooks: bool,
}

/// Why a show is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Nothing waits for the network. A file that the show names but that is missing is only a warning.
    Play,
    /// The same, but each address is tried before the show is given.
    Render,
    /// As for `Render`. Every picture is decoded and every font looked for, and whatever is unusable is an error.
    Check,
}

/// Reads a show file, a folder that holds `show.yaml`, a folder of pictures, or one picture, as it is now.
pub fn load(path: &Path) -> Result<Show, Problems> {
    Script::open(path, Device::default(), Purpose::Render, || {}).first_show(Timestamp::now(), USUAL_SHAPE)
}

/// Finds all that is wrong with what [`load`] reads.
pub fn check(path: &Path) -> Problems {
    let mut script = Script::open(path, Device::default(), Purpose::Check, || {});
    script.show_at(Timestamp::now(), USUAL_SHAPE).map(|show| show.warnings).unwrap_or_default()
}

/// Tells one version of a file from another.
fn text_hash(text: &str) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, text)
}

/// Reads `500ms`, `2.5s`, `10m`, `3h`, `400d` or a number of seconds.
pub fn parse_duration(text: &str) -> Result<Time, String> {
    value::duration(text.trim()).map_err(|fault| fault.to_string())
}
