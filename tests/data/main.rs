//! Data sources, through `data::Sources`.

mod commands;
mod feeds;
mod fetching;
mod files;
mod pictures;
mod secrets;
mod server;
mod spreadsheets;
mod stored;
mod trees;
mod workbooks;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use jiff::Timestamp;
use minijinja::value::ValueKind;
use placard::data::{Declaration, Reading, Sources};
use placard::template::{Bindings, Form, Scope, Value, World, print};
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A show's folder and a state folder, with one source that is called `it`.
struct Sign {
    folder: TempDir,
    sources: Sources,
    woken: Receiver<()>,
}

impl Sign {
    fn new() -> Self {
        Self::in_folder(TempDir::new().unwrap())
    }

    fn in_folder(folder: TempDir) -> Self {
        let (wake, woken) = mpsc::channel();
        let sources = Sources::new(Some(folder.path().join("state")), move || _ = wake.send(()));
        Self { folder, sources, woken }
    }

    fn reboot(self) -> Self {
        drop(self.sources);
        Self::in_folder(self.folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        // By renaming, since two writes within a tick of the kernel's clock would have the same times.
        fs::write(self.path("new"), bytes).unwrap();
        fs::rename(self.path("new"), self.path(name)).unwrap();
    }

    fn declaration(&self, keys: &str) -> Declaration {
        Declaration::parse(&format!("{{ {keys} }}"), self.folder.path()).unwrap_or_else(|problems| panic!("{problems}"))
    }

    fn declare(&mut self, keys: &str) {
        self.sources.declare([("it".to_owned(), self.declaration(keys))].into());
    }

    /// The data after the first try.
    fn open(&mut self, keys: &str) -> Reading {
        self.declare(keys);
        self.sources.wait();
        self.read()
    }

    fn read(&mut self) -> Reading {
        self.sources.read(Timestamp::now())
    }

    #[track_caller]
    fn until(&mut self, is_met: impl Fn(&Reading) -> bool) -> Reading {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            let reading = self.read();
            if is_met(&reading) {
                return reading;
            }
            let is_woken = self.woken.recv_timeout(PATIENCE).is_ok();
            assert!(is_woken && std::time::Instant::now() < deadline, "still {reading:?}");
        }
    }

    fn stored_files(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.path("state")).into_iter().flatten();
        entries.map(|entry| entry.path().to_owned()).filter(|path| Path::is_file(path)).collect()
    }
}

/// Reads a file, with more `keys` for its source.
fn read_with(name: &str, bytes: impl AsRef<[u8]>, keys: &str) -> Reading {
    let mut sign = Sign::new();
    sign.sources = Sources::new(None, || {});
    sign.write(name, bytes);
    sign.open(&format!("source: {name}, {keys}"))
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Reading {
    read_with(name, bytes, "")
}

/// What a template prints, unless it fails.
fn evaluated(reading: Reading, source: &str) -> Option<String> {
    let bindings = Bindings::default();
    bindings.begin(World { data: reading.values, ..World::default() });
    bindings.evaluate(source, Form::Text, &Scope::default()).ok().map(|value| print(&value))
}

/// A value on one line: `[{name: Tea, price: 2.50}]`.
fn spelt(value: &Value) -> String {
    let each = |spell: &dyn Fn(Value) -> String| value.try_iter().unwrap().map(spell).collect::<Vec<_>>().join(", ");
    match value.kind() {
        ValueKind::Seq => format!("[{}]", each(&|element| spelt(&element))),
        ValueKind::Map => format!("{{{}}}", each(&|key| format!("{key}: {}", spelt(&value.get_item(&key).unwrap())))),
        ValueKind::None => "~".to_owned(),
        _ => print(value),
    }
}

fn shown(reading: &Reading) -> String {
    spelt(&reading.values["it"])
}

/// What is shown, if nothing at all is wrong.
#[track_caller]
fn clean(reading: &Reading) -> String {
    assert!(reading.faults.is_empty() && reading.warnings.is_empty() && reading.freshness["it"].ok, "{reading:?}");
    shown(reading)
}

fn fault(reading: &Reading) -> String {
    reading.faults.iter().map(|(_, trouble)| trouble.to_string()).collect()
}

#[track_caller]
fn assert_fault(reading: &Reading, words: &str) {
    assert!(fault(reading).contains(words) && !reading.freshness["it"].ok, "expected {words:?} in {reading:?}");
}

#[track_caller]
fn assert_warning(reading: &Reading, words: &str) {
    let is_said = reading.warnings.iter().any(|(_, warning)| warning.to_string().contains(words));
    assert!(is_said && reading.faults.is_empty(), "expected {words:?} in {reading:?}");
}
