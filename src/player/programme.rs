//! What each output shows: its own show, or else one that stands in for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::settings::DEFAULT_CONTENT;
use super::{Settings, Start};
use crate::scene::{Content, Order, Signal};
use crate::show::{Problems, Purpose, Script, Severity, Show, Unfinished, Visit};
use crate::units::{Time, UVec2, Vec2};

/// The package installs it.
const WELCOME_SHOW: &str = "/usr/share/placard/default-show";

pub(super) struct Programme {
    settings: Settings,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Those of the outputs, and then the defaults once one is needed.
    scripts: Vec<(PathBuf, Script)>,
    /// For each output, in design units.
    shapes: Vec<Vec2>,
    /// For each output, with the index of the script that it last played. Outputs that span share the first's.
    visits: Vec<(Visit, usize)>,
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
    pub(super) fn open(settings: Settings, start: &Start, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (scripts, shapes, visits, troubled, logged) = Default::default();
        let mut programme = Self {
            settings: settings.clone(),
            wake,
            scripts,
            shapes,
            visits,
            unattended: start.unattended,
            troubled,
            logged,
        };
        settings.contents().into_iter().for_each(|path| _ = programme.script(path));
        for output in &settings.outputs {
            let design = programme.script(&output.content).size();
            programme.shapes.push(output.framing.shape(start.size.unwrap_or(output.panel(design))));
            programme.visits.push(Default::default());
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

    /// Returns whether that may change what is shown.
    pub(super) fn hear(&mut self, output: usize, signal: Signal) -> bool {
        let host = self.host(output);
        let (visit, script) = &mut self.visits[host];
        self.scripts[*script].1.hear(visit, signal, Timestamp::now())
    }

    /// Takes in webhooks' replies, and ends the visits that are over. Returns whether there were any.
    pub(super) fn attend(&mut self) -> bool {
        let attend = |(visit, script): &mut (Visit, usize)| {
            self.scripts[*script].1.attend(visit, Time::monotonic(), Timestamp::now())
        };
        self.visits.iter_mut().map(attend).fold(false, std::ops::BitOr::bitor)
    }

    /// When the next visit is over, on the monotonic clock.
    pub(super) fn next_reset(&self) -> Time {
        self.visits.iter().map(|(visit, _)| visit.ends_at()).min().unwrap_or(Time::NEVER)
    }

    /// For each output, what actions have asked of its scene.
    pub(super) fn take_orders(&mut self) -> Vec<Vec<Order>> {
        let orders: Vec<_> = self.visits.iter_mut().map(|(visit, _)| visit.take_orders()).collect();
        (0..orders.len()).map(|output| orders[self.host(output)].clone()).collect()
    }

    /// The output whose visit `output` shows.
    fn host(&self, output: usize) -> usize {
        if self.settings.outputs[output].framing.is_spanned() { 0 } else { output }
    }

    /// An earlier output that shows just what `output` does.
    fn twin(&self, output: usize) -> Option<usize> {
        let (outputs, is_untouched) = (&self.settings.outputs, |index: usize| self.visits[index].0.is_untouched());
        (0..output).find(|&other| {
            (&outputs[other].content, self.shapes[other]) == (&outputs[output].content, self.shapes[output])
                && (self.host(output) == other || is_untouched(other) && is_untouched(output))
        })
    }

    fn show(&mut self, path: &Path, output: usize, now: Timestamp) -> Option<Show> {
        let (script, host) = (self.index_of(path), self.host(output));
        let (visit, last) = &mut self.visits[host];
        let show = self.scripts[script].1.show_for(visit, now, self.shapes[output])?;
        *last = script;
        Some(show)
    }

    /// Fails if an output has nothing to play. If nobody is there to mend a show, another stands in for it.
    pub(super) fn bill(&mut self, now: Timestamp) -> Result<Bill, Problems> {
        let (mut bill, mut news) = (Bill::default(), Vec::new());
        let own: Vec<_> = self.settings.outputs.iter().map(|output| output.content.clone()).collect();
        for (index, path) in own.iter().enumerate() {
            if let Some(twin) = self.twin(index) {
                let (earlier, rest) = self.visits.split_at_mut(index);
                rest[0].0.follow(&earlier[twin].0);
                rest[0].1 = earlier[twin].1;
                bill.contents.push(bill.contents[twin].clone());
                continue;
            }
            let stand_ins = own.iter().map(PathBuf::as_path).chain([DEFAULT_CONTENT, WELCOME_SHOW].map(Path::new));
            let mut choices =
                [path.as_path()].into_iter().chain(stand_ins.take(if self.unattended { usize::MAX } else { 0 }));
            let chosen = choices.find_map(|path| Some((path, self.show(path, index, now)?)));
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
        let index = self.index_of(path);
        &mut self.scripts[index].1
    }

    fn index_of(&mut self, path: &Path) -> usize {
        self.scripts.iter().position(|(known, _)| known == path).unwrap_or_else(|| {
            let wake = self.wake.clone();
            self.scripts
                .push((path.to_owned(), Script::open(path, self.settings.device(), Purpose::Play, move || wake())));
            self.scripts.len() - 1
        })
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
