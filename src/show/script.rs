//! A show that stays open, and is built anew as its files, its data and the time change.

mod acting;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::binding::Pass;
use super::build::{self, Builder};
use super::disk::{Disk, Unfinished};
use super::files::Files;
use super::manuscript::{self, Manuscript};
use super::visit::Setting;
use super::{Device, Purpose, Show, Visit, header, home, state};
use crate::data::{self, Sources};
use crate::document::{Document, Field, Problems, Report, Severity};
use crate::scene::Content;
use crate::template::{Bindings, Value, World};
use crate::units::Vec2;

/// A show, and all that it reads. It does file and network I/O, so keep it off the main thread once playing.
pub struct Script {
    path: PathBuf,
    device: Device,
    purpose: Purpose,
    disk: Disk,
    sources: Sources,
    /// For the state, the rest of the header, and the items, which each see a world of their own.
    bindings: [Rc<Bindings>; 3],
    /// The last that had no errors.
    edition: Option<Edition>,
    /// Those of the files as they are now, if they cannot be played.
    refusal: Problems,
    /// Where the last good show is kept.
    copy: Option<PathBuf>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

/// A manuscript that has been rehearsed.
struct Edition {
    manuscript: Rc<Manuscript>,
    problems: Problems,
    /// With the defaults in place of templates.
    content: Content,
    /// Whether it has any templates or data.
    is_bound: bool,
    /// The keys of the state that its actions write.
    written: Vec<String>,
}

impl Script {
    /// Reads the show at `path`. `wake` is called, on another thread, when it has new data or a webhook's reply.
    pub fn open(path: &Path, device: Device, purpose: Purpose, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let home = device.state_dir.as_ref().map(|folder| home::claim(folder, path));
        let wake = Arc::new(wake);
        let for_data = wake.clone();
        let sources = Sources::new(home.as_ref().map(|home| home.join("data")), move || for_data());
        let copy = home.filter(|_| purpose == Purpose::Play).map(|home| home.join("last-good.json"));
        let (disk, bindings, edition, refusal) = Default::default();
        let mut script =
            Self { path: path.to_owned(), device, purpose, disk, sources, bindings, edition, refusal, copy, wake };
        script.read();
        script
    }

    /// The errors that keep its files from being played as they are now. An earlier version may be playing.
    pub fn refusal(&self) -> Option<&Problems> {
        self.refusal.has_errors().then_some(&self.refusal)
    }

    /// The show's `size`, unless that is a template.
    pub fn size(&self) -> Option<Vec2> {
        self.edition.as_ref()?.content.size
    }

    /// Whether what it shows depends on templates, data or addresses.
    pub fn is_bound(&self) -> bool {
        self.edition.as_ref().is_some_and(|edition| edition.is_bound)
    }

    /// The files and folders at which a change may matter.
    pub fn interests(&self) -> impl Iterator<Item = &Path> {
        self.disk.interests()
    }

    /// Looks at its files again, but for the `unfinished`. Returns whether any has changed.
    pub fn refresh(&mut self, unfinished: Unfinished) -> bool {
        if !self.disk.refresh(unfinished) {
            return false;
        }
        self.sources.reread(&|path| self.disk.is_being_written(path));
        self.read();
        true
    }

    /// The show at `now`, on a screen of that `shape` in design units. None if there has never been a good one.
    pub fn show_at(&mut self, now: Timestamp, shape: Vec2) -> Option<Show> {
        self.show_for(&mut Visit::default(), now, shape)
    }

    /// The same, as `visit` has left it.
    pub fn show_for(&mut self, visit: &mut Visit, now: Timestamp, shape: Vec2) -> Option<Show> {
        let edition = self.edition.as_ref()?;
        if !edition.is_bound || self.purpose == Purpose::Check && edition.manuscript.problems.has_errors() {
            self.sources.declare(BTreeMap::new());
            *visit = Visit::default();
            return Some(Show {
                content: edition.content.clone(),
                warnings: edition.problems.clone(),
                next_change: None,
            });
        }
        let (manuscript, mut warnings) = (edition.manuscript.clone(), edition.problems.clone());
        let shape = edition.content.size.unwrap_or(shape);
        let (mut show, awaits_pictures) = self.perform(&manuscript.documents, visit, now, shape)?;
        if awaits_pictures && self.purpose != Purpose::Play {
            (show, _) = self.perform(&manuscript.documents, visit, now, shape)?;
        }
        visit.conceal(&mut show.warnings);
        warnings.merge(visit.problems.clone());
        // The rehearsal has found all that is wrong with the file. What is left is the data's, and the rest plays.
        warnings.merge(if self.purpose == Purpose::Check { show.warnings } else { show.warnings.into_warnings() });
        Some(Show { warnings, ..show })
    }

    /// The same, or else the reason why there is none.
    pub fn first_show(&mut self, now: Timestamp, shape: Vec2) -> Result<Show, Problems> {
        self.show_at(now, shape).ok_or_else(|| self.refusal.clone())
    }

    /// Takes the files as they are now, or else goes on with the last good ones.
    fn read(&mut self) {
        self.disk.begin_reading();
        let file = manuscript::show_file(&self.path, &mut self.disk);
        let fresh = Rc::new(file.as_ref().map(|file| Manuscript::read(file, &mut self.disk)).unwrap_or_default());
        if !fresh.documents.iter().any(|document| self.disk.is_being_written(&document.path)) {
            let edition = self.rehearse(fresh, file.as_deref());
            let is_good = !edition.problems.has_errors();
            self.refusal = if is_good { Problems::default() } else { edition.problems.clone() };
            if let Some(Err(error)) = self.copy.as_ref().filter(|_| is_good).map(|copy| edition.manuscript.store(copy))
            {
                tracing::warn!("cannot keep a copy of {} for the next start: {error}", self.path.display());
            }
            // A check goes on to the data, so as to report everything at once.
            if is_good || self.purpose == Purpose::Check {
                self.edition = Some(edition);
                return;
            }
        }
        let stored = || Manuscript::stored(file.as_ref()?, self.copy.as_ref()?).map(Rc::new);
        let last = self.edition.as_ref().map(|edition| edition.manuscript.clone()).or_else(stored);
        // Its pictures and data are still followed.
        if let Some(last) = last.filter(|last| !last.documents.is_empty()) {
            let file = last.documents[0].path.clone();
            let edition = self.rehearse(last, Some(&file));
            self.edition = Some(edition).filter(|edition| !edition.problems.has_errors()).or(self.edition.take());
        }
    }

    /// Builds all of it with no data, which finds every mistake that is the file's.
    fn rehearse(&mut self, manuscript: Rc<Manuscript>, file: Option<&Path>) -> Edition {
        let mut problems = manuscript.problems.clone();
        let mut reports: Vec<_> = manuscript.documents.iter().map(Document::report).collect();
        reports.extend(reports.is_empty().then(|| Report::new(&self.path, None)));
        let roots = roots(&manuscript.documents, &reports);
        let in_header = Pass::rehearsal(&self.bindings[1], self.purpose, Vec::new());
        let header =
            roots.first().filter(|root| root.report.path == reports[0].path).map(|root| root.within(&in_header));
        let data = header.map(header::data).unwrap_or_default();
        let declared = header.map(|root| header::state(root, &self.device)).unwrap_or_default();
        let region = header
            .map_or((self.device.zone.clone(), self.device.locale.clone()), |root| header::region(root, &self.device));

        let context = Pass::rehearsal(&self.bindings[2], self.purpose, data.keys().cloned().collect());
        let contexts = typed_arena::Arena::new();
        let files = Files::new(&reports[0], self.purpose, &mut self.disk, None);
        let mut builder = Builder::new(files, &context, &contexts, region);
        let content = match (header, file) {
            (Some(_), _) => builder.show(&roots),
            (None, Some(_)) => build::plain(Vec::new()),
            (None, None) => builder.media(&self.path),
        };
        let written = builder.review_actions(&declared);
        let is_bound =
            builder.files.finish() || context.pass.is_bound() || in_header.pass.is_bound() || !data.is_empty();
        reports.iter().for_each(|report| problems.merge(report.take_problems()));
        drop(reports);
        Edition { manuscript, problems, content, is_bound, written }
    }

    /// Builds it with its data. Also returns whether a picture was still being fetched.
    fn perform(
        &mut self,
        documents: &[Document],
        visit: &mut Visit,
        now: Timestamp,
        shape: Vec2,
    ) -> Option<(Show, bool)> {
        self.disk.begin_building();
        let reports: Vec<_> = documents.iter().map(Document::report).collect();
        let roots = roots(documents, &reports);
        let root = *roots.first()?;
        let pass = |index: usize, state, windows| {
            (Pass::performance(&self.bindings[index], state, windows), self.bindings[index].clone())
        };
        let [for_state, for_header] = [0, 1].map(|index| pass(index, Value::default(), Default::default()));
        let zone = self.device.zone.clone().unwrap_or_else(TimeZone::system);
        let (data, sources, state) = Default::default();
        let (screen, locale) = (self.screen(shape), self.device.locale.clone());
        let mut world = World { data, sources, state, screen, now, zone, locale };

        for_state.1.begin(world.clone());
        let own_state = self.with_written(header::state(root.within(&for_state.0), &self.device));
        world.state = visit.over(&own_state);
        let for_items = pass(2, world.state.clone(), visit.windows.clone());
        for_header.1.begin(world.clone());
        let (zone, locale) = header::region(root.within(&for_header.0), &self.device);
        let declared = header::data(root.within(&for_header.0));
        let declarations = declared.iter().filter_map(|(name, it)| Some((name.clone(), it.declaration.clone()?)));
        let local_file = |name: &String| declared.get(name)?.declaration.as_ref()?.path();
        declared.keys().filter_map(local_file).for_each(|path| _ = self.disk.find(path));
        self.sources.is_discreet = visit.has_typed;
        self.sources.declare(declarations.collect());
        if self.purpose != Purpose::Play {
            self.sources.wait();
        }
        let reading = self.sources.read(now);
        for (name, fault) in reading.faults {
            // A server may be out of reach just now, or from just here.
            let severity = if local_file(&name).is_some() { Severity::Error } else { Severity::Warning };
            root.report.add(severity, declared.get(&name).map(|it| it.span), fault.into());
        }
        for (name, warning) in reading.warnings {
            root.report.add(Severity::Warning, declared.get(&name).map(|it| it.span), warning.into());
        }

        let zone = zone.unwrap_or(world.zone);
        let region = (Some(zone.clone()), locale.clone());
        let world = World { data: reading.values, sources: reading.freshness, zone, locale, ..world };
        for_items.1.begin(world.clone());
        let contexts = typed_arena::Arena::new();
        let files = Files::new(root.report, self.purpose, &mut self.disk, Some(&mut self.sources));
        let mut builder = Builder::new(files, &for_items.0, &contexts, region);
        let content = builder.show(&roots);
        let build::Manners { idle, on_idle, lists } = std::mem::take(&mut builder.manners);
        visit.windows.retain(|list, _| lists.contains(list));
        visit.setting = Some(Setting { world: World { state: own_state, ..world }, idle, on_idle });
        let awaits_pictures = builder.files.finish();
        self.sources.forget_unused_pictures();

        let mut next_change = reading.next_change;
        for (context, bindings) in [&for_state, &for_header, &for_items] {
            let finished = bindings.finish();
            next_change = next_change.into_iter().chain(finished.next_change).min();
            for (template, fault, severity) in finished.missing {
                let Some((path, span)) = context.pass.place_of(&template) else { continue };
                reports
                    .iter()
                    .filter(|report| report.path == path)
                    .for_each(|report| report.add(severity, Some(span), fault.clone()));
            }
        }
        let mut warnings = Problems::default();
        reports.iter().for_each(|report| warnings.merge(report.take_problems()));
        Some((Show { content, warnings, next_change }, awaits_pictures))
    }

    /// A key that only an action gives a value exists from the start, so that no template is blamed for reading it.
    fn with_written(&self, own: Value) -> Value {
        let written = self.edition.iter().flat_map(|edition| &edition.written).map(std::slice::from_ref);
        let missing = written.filter(|key| state::at(&own, key).is_undefined());
        missing.fold(own.clone(), |all, key| state::with(&all, key, Some(().into())))
    }

    fn screen(&self, shape: Vec2) -> Value {
        let variables = self.device.variables.iter().map(|(key, text)| (key.as_str(), data::plain(text)));
        Value::from_pairs([
            ("name", Value::from(self.device.name.as_str())),
            ("width", Value::from(shape.x.round() as u32)),
            ("height", Value::from(shape.y.round() as u32)),
            ("portrait", Value::from(shape.y > shape.x)),
            ("vars", Value::from_pairs(variables)),
        ])
    }
}

/// Those of the documents whose syntax is sound.
fn roots<'a>(documents: &'a [Document], reports: &'a [Report<'a>]) -> Vec<Field<'a>> {
    documents.iter().zip(reports).filter_map(|(document, report)| document.root(report)).collect()
}
