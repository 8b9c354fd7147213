//! Arguments in, messages and exit codes out.

mod arguments;
mod bench;
mod inspect;
mod picture;
mod probe;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use placard::display;
use placard::render;
use placard::runtime::{self, Health, Place, Sign, Supervisor};
use placard::scene::Content;
use placard::show::{self, Problems};
use placard::units::Time;
use sd_notify::NotifyState;
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::prelude::*;

use arguments::{Command, Play};

/// Ends the program with exit code 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Show(#[from] Problems),
    #[error(transparent)]
    Runtime(#[from] runtime::Error),
    #[error(transparent)]
    Render(#[from] render::Error),
    #[error(transparent)]
    Display(#[from] display::Error),
    #[error("cannot write {0}: {1}")]
    Picture(PathBuf, io::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub(crate) fn run() -> ExitCode {
    let command = Command::parse();
    let in_journal = start_logging();
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match command {
        Command::Play(arguments) => play(&arguments),
        Command::Render(arguments) => picture::render(&arguments),
        Command::Check { path } => check(&path, out),
        Command::Inspect(arguments) => inspect::inspect(&arguments, out),
        Command::Bench(arguments) => bench::bench(&arguments, out),
        Command::Probe(arguments) => probe::probe(&arguments, out),
    };
    let flushed = out.flush();
    match result.and_then(|()| Ok(flushed?)) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure) if in_journal => tracing::error!("{failure}"),
        Err(Failure::Show(problems)) => _ = writeln!(io::stderr(), "{problems}"),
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

fn load(path: &Path) -> Result<Content, Failure> {
    let show = show::load(path)?;
    if !show.warnings.is_empty() {
        tracing::warn!("{}", show.warnings);
    }
    Ok(show.content)
}

struct Systemd;

impl Supervisor for Systemd {
    fn report(&mut self, health: Health) {
        let state = if health == Health::Ready { NotifyState::Ready } else { NotifyState::Watchdog };
        if let Err(error) = sd_notify::notify(&[state]) {
            tracing::warn!("cannot notify systemd: {error}");
        }
    }
}

fn play(arguments: &Play) -> Result<(), Failure> {
    let content = load(&arguments.source.path)?;
    let place = match arguments.headless {
        true => Place::Headless(arguments.source.panel(&content)),
        false => Place::Display { connector: None, mode: None },
    };
    let options = runtime::Options {
        length: arguments.length.unwrap_or(Time::NEVER),
        // Three chances in each of the watchdog's periods.
        heartbeat: sd_notify::watchdog_enabled().map_or(Time::NEVER, |period| (period / 3).into()),
        ..Default::default()
    };
    let sign = Sign { content, place, framing: arguments.source.rotate.into() };
    let stats = runtime::play(vec![sign], options, &mut Systemd)?;
    tracing::info!("stopped: {stats}");
    Ok(())
}

fn check(path: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let problems = show::check(path);
    if problems.has_errors() {
        return Err(problems.into());
    }
    if !problems.is_empty() {
        writeln!(io::stderr(), "{problems}")?;
    }
    Ok(writeln!(out, "{} is ready to play", path.display())?)
}
