//! `placard check`.

use std::io::{self, Write};

use jiff::Timestamp;
use placard::player::{Settings, Subject};
use placard::show::{Purpose, Script};

use super::source::{Source, conditions};
use super::{Failure, budget, clips};

pub(super) fn check(source: &Source, out: &mut impl Write) -> Result<(), Failure> {
    let (settings, mut problems) = source.read_settings();
    // Settings that have a mistake may not have meant the default content.
    let (default, has_mistake) = (Settings::default(), problems.has_errors());
    let mut subjects = Vec::new();
    for output in settings.outputs.iter().filter(|it| !(has_mistake && default.contents().contains(&&*it.content))) {
        let script = Script::open(&output.content, settings.device(), Purpose::Check, || {});
        let subject = Subject::new(script, output, source.size, Timestamp::now())?;
        problems.merge(subject.show.warnings.clone());
        subjects.push((output, subject));
    }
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
    for (output, subject) in subjects {
        writeln!(out)?;
        if settings.outputs.len() > 1 {
            writeln!(out, "{} on {}", output.content.display(), output.connector.as_deref().unwrap_or("any screen"))?;
        }
        clips::warn(&subject.show.content.items, board, out)?;
        budget::report(subject, conditions(&settings, output), board, settings.outputs.len(), out)?;
    }
    Ok(())
}
