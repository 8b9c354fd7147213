//! Device settings, opening hours and board configs.

mod boards;
mod commands;
mod hours;
mod keys;

use std::fs;
use std::path::{Path, PathBuf};

use placard::document::Problems;
use placard::player::Settings;
use tempfile::TempDir;

/// A temporary folder.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(text: &str) -> (Option<Settings>, Problems) {
    Settings::read(&Folder::with(&[("settings.yaml", text)]).path().join("settings.yaml"))
}

/// Settings that have nothing wrong with them.
#[track_caller]
fn settings(text: &str) -> Settings {
    let (settings, problems) = read(text);
    assert!(problems.is_empty(), "{problems}");
    settings.unwrap()
}

/// There must be one problem, an error on that line that says `words`.
#[track_caller]
fn assert_one_error(problems: &Problems, line: usize, words: &str) {
    let [problem] = problems.iter().as_slice() else { panic!("expected one problem with {words:?}:\n{problems}") };
    assert!(problems.has_errors() && problem.to_string().contains(words), "expected {words:?} in: {problem}");
    assert_eq!(problem.position().unwrap().0, line, "{problem}");
}
