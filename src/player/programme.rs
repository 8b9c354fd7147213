//! What each output shows: its own show, or else one that stands in for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::settings::DEFAULT_CONTENT;
use super::{Settings, Start};
use crate::scene::Content;
use crate::show::{Problems, Purpose, Script, Severity, Unfinished};
use crate::units::{UVec2, Vec2};

/// The package installs it.
const WELCOME_SHOW: &str = "/usr/share/placard/default-show";

pub(super) struct Programme {
    settings: Settings,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Those of the outputs, and then the defaults once one is needed.
    scripts: Vec<(PathBuf, Script)>,
    /// For each output, in design units.
    shapes: Vec<Vec2>,
    unattended: bool,
    /// The shows that cannot be played as they are.
    troubled: Vec<PathBuf>,
    /// What holds now and has been logged.
    logged: FxHashSet<String>,
}

/// What the outputs show at one moment.
#[derive(Default)]
pub(super) struct Bill {
    /// Those with one show and shape are clones, which keeps their playlists in step.
    pub(super) contents: Vec<Content>,
    pub(super) next_change: Option<Timestamp>,
}

impl Programme {
    /// `wake` is called when a show has new data.
    pub(super) fn open(settings: Settings, start: Start, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (scripts, shapes, troubled, logged) = Default::default();
        let mut programme =
            Self { settings: settings.clone(), wake, scripts, shapes, unattended: start.unattended, troubled, logged };
        settings.contents().into_iter().for_each(|path| _ = programme.script(path));
        for output in &settings.outputs {
            let design = programme.script(&output.content).size();
            programme.shapes.push(output.framing.shape(start.size.unwrap_or(output.panel(design))));
        }
        programme
    }

    /// Whether any show depends on more than its files.
    pub(super) fn is_bound(&self) -> bool {
        self.scripts.iter().any(|(_, script)| script.is_bound())
    }

    pub(super) fn interests(&self) -> impl Iterator<Item = &Path> {
        self.scripts.iter().flat_map(|(_, script)| script.interests())
    }

    /// Returns whether any file has changed.
    pub(super) fn refresh(&mut self, unfinished: &Unfinished) -> bool {
        self.scripts
            .iter_mut()
            .map(|(_, script)| script.refresh(unfinished.clone()))
            .fold(false, std::ops::BitOr::bitor)
    }

    /// Returns whether that may change what it shows.
    pub(super) fn set_screen(&mut self, output: usize, size: UVec2) -> bool {
        let shape = self.settings.outputs[output].framing.shape(size);
        std::mem::replace(&mut self.shapes[output], shape) != shape && self.is_bound()
    }

    /// Fails if an output has nothing to play. If nobody is there to mend a show, another stands in for it.
    pub(super) fn bill(&mut self, now: Timestamp) -> Result<Bill, Problems> {
        let (mut bill, mut news) = (Bill::default(), Vec::new());
        let own: Vec<_> = self.settings.outputs.iter().map(|output| output.content.clone()).collect();
        for (index, path) in own.iter().enumerate() {
            let shape = self.shapes[index];
            if let Some(twin) = (0..index).find(|&other| own[other] == *path && self.shapes[other] == shape) {
                bill.contents.push(bill.contents[twin].clone());
                continue;
            }
            let stand_ins = own.iter().map(PathBuf::as_path).chain([DEFAULT_CONTENT, WELCOME_SHOW].map(Path::new));
            let mut choices =
                [path.as_path()].into_iter().chain(stand_ins.take(if self.unattended { usize::MAX } else { 0 }));
            let chosen = choices.find_map(|path| Some((path, self.script(path).show_at(now, shape)?)));
            let refusal = self.script(path).refusal().cloned().unwrap_or_default();
            let Some((playing, show)) = chosen else { return Err(refusal) };
            news.extend(refusal.iter().chain(&show.warnings).map(|problem| (problem.severity, problem.to_string())));
            if playing != path {
                news.push((Severity::Warning, format!("playing {} in place of {}", playing.display(), path.display())));
            } else if !refusal.is_empty() {
                news.push((Severity::Warning, format!("playing the last good version of {}", path.display())));
            }
            if self.troubled.contains(path) && refusal.is_empty() {
                tracing::info!("{} plays as it is written again", path.display());
            }
            self.troubled.retain(|other| other != path);
            self.troubled.extend((!refusal.is_empty()).then(|| path.clone()));
            bill.next_change = bill.next_change.into_iter().chain(show.next_change).min();
            bill.contents.push(show.content);
        }
        self.log(news);
        Ok(bill)
    }

    fn script(&mut self, path: &Path) -> &mut Script {
        let index = self.scripts.iter().position(|(known, _)| known == path).unwrap_or_else(|| {
            let wake = self.wake.clone();
            self.scripts
                .push((path.to_owned(), Script::open(path, self.settings.device(), Purpose::Play, move || wake())));
            self.scripts.len() - 1
        });
        &mut self.scripts[index].1
    }

    /// Each problem is logged once for as long as it lasts.
    fn log(&mut self, news: Vec<(Severity, String)>) {
        let before = std::mem::take(&mut self.logged);
        for (severity, message) in news {
            match severity {
                _ if !self.logged.insert(message.clone()) || before.contains(&message) => {}
                Severity::Error => tracing::error!("{message}"),
                Severity::Warning => tracing::warn!("{message}"),
            }
        }
    }
}
