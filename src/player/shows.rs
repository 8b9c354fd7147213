//! Loads what each output shows.

use std::path::{Path, PathBuf};

use super::Settings;
use super::settings::DEFAULT_CONTENT;
use crate::document::Problems;
use crate::scene::Content;
use crate::show;

/// The package installs it.
const WELCOME_SHOW: &str = "/usr/share/placard/default-show";

/// Loads a show in the settings' time zone, and logs its warnings.
pub fn load(path: &Path, settings: &Settings) -> Result<Content, Problems> {
    let show = show::load_in(path, settings.timezone.clone(), settings.locale.clone())?;
    if !show.warnings.is_empty() {
        tracing::warn!("{}", show.warnings);
    }
    Ok(show.content)
}

/// What is to be played.
pub(super) struct Programme {
    /// One for each output. Those with one path are clones, which keeps their playlists in step.
    pub(super) contents: Vec<Content>,
    /// The shows for which another stands in.
    pub(super) broken: Vec<PathBuf>,
}

impl Programme {
    /// If nobody is there to mend a show, another output's stands in for it, or else a default one.
    pub(super) fn load(settings: &Settings, unattended: bool) -> Result<Self, Problems> {
        let (mut loaded, mut broken, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        for path in settings.contents() {
            match load(path, settings) {
                Ok(content) => loaded.push((path, content)),
                Err(more) => {
                    broken.push(path.to_owned());
                    problems.append(more);
                }
            }
        }
        if unattended && loaded.is_empty() {
            let mut defaults = [DEFAULT_CONTENT, WELCOME_SHOW].map(Path::new).into_iter();
            loaded.extend(defaults.find_map(|path| Some((path, load(path, settings).ok()?))));
        }
        let Some(stand_in) = loaded.first().filter(|_| unattended || broken.is_empty()) else { return Err(problems) };
        problems.iter().for_each(|problem| tracing::error!("{problem}"));
        broken
            .iter()
            .for_each(|path| tracing::warn!("playing {} in place of {}", stand_in.0.display(), path.display()));
        let content = |wanted: &Path| loaded.iter().find(|(path, _)| *path == wanted).unwrap_or(stand_in).1.clone();
        Ok(Self { contents: settings.outputs.iter().map(|output| content(&output.content)).collect(), broken })
    }
}
