//! Show files and folders, through `show::load` and `show::check`.

mod animations;
mod bindings;
mod files;
mod items;
mod limits;
mod mistakes;
mod playlists;
mod yaml;

use std::any::Any;
use std::fs;
use std::path::{Path, PathBuf};

use placard::scene::Item;
use placard::show::{self, Problem, Problems, Severity, Show};
use placard::units::Time;
use tempfile::TempDir;

/// A temporary folder to put a show in.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_pictures(names: &[&str]) -> Self {
        let site = Self::new();
        for name in names {
            let format = image::ImageFormat::from_path(name).unwrap();
            image::RgbImage::new(4, 3).save_with_format(site.write(name, ""), format).unwrap();
        }
        site
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn load(&self, content: impl AsRef<[u8]>) -> Result<Show, Problems> {
        show::load(&self.write("show.yaml", content))
    }

    fn check(&self, content: &str) -> Problems {
        show::check(&self.write("show.yaml", content))
    }
}

/// A show that has nothing wrong with it.
#[track_caller]
fn load(content: impl AsRef<[u8]>) -> Show {
    let show = Site::new().load(content).unwrap_or_else(|problems| panic!("{problems}"));
    assert!(show.warnings.is_empty(), "{}", show.warnings);
    show
}

/// The one item written in `flow`.
#[track_caller]
fn item(flow: &str) -> Item {
    load(format!("items:\n  - {flow}\n")).content.items.remove(0)
}

#[track_caller]
fn kind<T: Any>(item: &Item) -> &T {
    (&*item.kind as &dyn Any).downcast_ref().unwrap_or_else(|| panic!("{item:?} is of another kind"))
}

#[track_caller]
fn refusal(content: impl AsRef<[u8]>) -> Problems {
    Site::new().load(content).map(|show| show.content.items.len()).expect_err("the show should be refused")
}

/// The only problem, which must have that severity and say all of `words`.
#[track_caller]
fn only<'a>(problems: &'a Problems, severity: Severity, words: &[&str]) -> &'a Problem {
    let [problem] = problems.iter().as_slice() else { panic!("expected one problem:\n{problems}") };
    assert_eq!(problem.severity, severity, "{problem}");
    let said = format!("{} {}", problem.message, problem.help.as_deref().unwrap_or_default());
    assert!(words.iter().all(|word| said.contains(word)), "expected {words:?} in: {said}");
    problem
}

fn seconds(seconds: f64) -> Time {
    Time((seconds * 1e9) as i64)
}
