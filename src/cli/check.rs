//! `placard check`.

use std::io::{self, Write};
use std::path::Path;

use placard::player::Settings;
use placard::show;

use super::source::Source;
use super::{Failure, budget};

pub(super) fn check(source: &Source, out: &mut impl Write) -> Result<(), Failure> {
    let (settings, mut problems) = source.read_settings();
    // Settings that have a mistake may not have meant the default content.
    let (default, has_mistake) = (Settings::default(), problems.has_errors());
    let is_meant = |path: &&Path| !(has_mistake && default.contents().contains(path));
    settings.contents().into_iter().filter(is_meant).for_each(|path| problems.append(show::check(path)));
    if problems.has_errors() {
        return Err(problems.into());
    }
    if !problems.is_empty() {
        writeln!(io::stderr(), "{problems}")?;
    }
    source.device.config.iter().try_for_each(|path| writeln!(out, "{} has no mistakes", path.display()))?;
    for path in settings.contents() {
        writeln!(out, "{} is ready to play", path.display())?;
    }
    let Some(board) = &settings.board else { return Ok(()) };
    for output in &settings.outputs {
        let subject = source.subject_of(show::load(&output.content)?.content, output, &settings);
        writeln!(out)?;
        if settings.outputs.len() > 1 {
            writeln!(out, "{} on {}", output.content.display(), output.connector.as_deref().unwrap_or("any screen"))?;
        }
        budget::report(subject, board, settings.outputs.len(), out)?;
    }
    Ok(())
}
