//! Arguments in, messages and exit codes out.

mod arguments;
mod bench;
mod budget;
mod calibrate;
mod check;
mod clips;
mod init;
mod inspect;
#[cfg(test)]
mod manual;
mod picture;
mod probe;
mod response;
mod source;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use placard::display;
use placard::document::Problems;
use placard::player::{self, Start};
use placard::render;
use placard::runtime;
use placard::units::{Time, UVec2};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::prelude::*;

use arguments::{Command, Play};

/// Ends the program with exit code 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Mistakes(#[from] Problems),
    #[error("the settings have no output {0}")]
    NoSuchOutput(String),
    #[error(transparent)]
    Player(player::Error),
    #[error(transparent)]
    Runtime(#[from] runtime::Error),
    #[error(transparent)]
    Render(#[from] render::Error),
    #[error(transparent)]
    Display(#[from] display::Error),
    #[error("cannot play {0}: {1}")]
    Recording(PathBuf, placard::input::RecordingError),
    #[error("--tap {},{} is outside the panel, which is {}x{}", .0.x, .0.y, .1.x, .1.y)]
    TapOutside(UVec2, UVec2),
    #[error("it was stopped before all the targets had been tapped")]
    Uncalibrated,
    #[error("cannot write {0}: {1}")]
    Unwritten(PathBuf, io::Error),
    #[error("{0} exists already, so nothing was written; name another folder, or move that away")]
    Taken(PathBuf),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<player::Error> for Failure {
    fn from(error: player::Error) -> Self {
        match error {
            player::Error::Show(problems) => problems.into(),
            error => Self::Player(error),
        }
    }
}

pub(crate) fn run() -> ExitCode {
    // First, since looking up `--board` may log.
    let in_journal = start_logging();
    let command = Command::parse();
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match command {
        Command::Play(arguments) => play(&arguments),
        Command::Render(arguments) => picture::render(&arguments),
        Command::Check(arguments) => check::check(&arguments, out),
        Command::Inspect(arguments) => inspect::inspect(&arguments, out),
        Command::Bench(arguments) => bench::bench(&arguments, out),
        Command::Probe(arguments) => probe::probe(&arguments, out),
        Command::Calibrate(arguments) => calibrate::calibrate(&arguments, out),
        Command::Init { folder } => init::init(&folder, out),
        Command::Schema => out.write_all(init::SCHEMA.as_bytes()).map_err(Failure::from),
    };
    let flushed = out.flush();
    match result.and_then(|()| Ok(flushed?)) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        // One line each, without the file's own text.
        Err(Failure::Mistakes(problems)) if in_journal => problems.iter().for_each(|it| tracing::error!("{it}")),
        Err(failure) if in_journal => tracing::error!("{failure}"),
        Err(Failure::Mistakes(problems)) => _ = writeln!(io::stderr(), "{problems}"),
        Err(failure) => _ = writeln!(io::stderr(), "error: {failure}"),
    }
    ExitCode::FAILURE
}

/// Logs to the journal, with priorities, if that is where standard error goes. Returns whether it is.
fn start_logging() -> bool {
    let stream = rustix::fs::fstat(io::stderr()).map(|file| format!("{}:{}", file.st_dev, file.st_ino));
    let is_journal = stream.is_ok_and(|stream| std::env::var("JOURNAL_STREAM") == Ok(stream));
    let journal = is_journal.then(tracing_journald::layer).and_then(Result::ok);
    let in_journal = journal.is_some();
    let plain = tracing_subscriber::fmt::layer().with_writer(io::stderr).without_time().with_target(false);
    tracing_subscriber::registry().with(journal).with((!in_journal).then_some(plain)).with(LevelFilter::INFO).init();
    in_journal
}

fn play(arguments: &Play) -> Result<(), Failure> {
    let source = &arguments.source;
    let (settings, problems) = source.read_settings();
    let mut settings = if arguments.wait {
        problems.iter().for_each(|problem| tracing::error!("{problem}"));
        if problems.has_errors() {
            tracing::error!("playing with the defaults in place of the settings that cannot be used");
        }
        settings
    } else {
        source::accept(settings, problems)?
    };
    let by_systemd = || std::env::var_os("STATE_DIRECTORY").map(PathBuf::from);
    settings.state_dir = settings.state_dir.or_else(by_systemd).or_else(|| Some(dirs::state_dir()?.join("placard")));
    settings.calls_webhooks = true;
    let (length, recording) = (arguments.length.unwrap_or(Time::NEVER), arguments.input.read()?);
    let start =
        Start { headless: arguments.headless, size: source.size, unattended: arguments.wait, length, recording };
    tracing::info!("stopped: {}", player::play(&settings, start)?);
    Ok(())
}
