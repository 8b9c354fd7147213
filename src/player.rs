//! The appliance: plays what the settings say, in their opening hours, and keeps systemd informed.

mod attendant;
mod calibrate;
mod director;
mod programme;
mod replay;
mod settings;
mod watch;

pub use calibrate::{Calibrated, calibrate};
pub use replay::{Gestures, Replay, Subject};
pub use settings::{Cec, Output, Settings, parse_rotation, parse_size, parse_variable};

use std::io::IsTerminal;

use crate::document::Problems;
use crate::input::Report;
use crate::render::Stats;
use crate::runtime::{self, Options, Place, Sign, Updates};
use crate::scene::Content;
use crate::units::{Time, UVec2};
use attendant::Attendant;
use director::{Director, Opening};

/// Playing failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A show cannot be used.
    #[error(transparent)]
    Show(#[from] Problems),
    /// It could not be run.
    #[error(transparent)]
    Runtime(#[from] runtime::Error),
    /// The screens would have stayed as they were.
    #[error("the thread that follows the shows stopped unexpectedly")]
    Stopped,
}

/// How the player was started.
#[derive(Clone, Debug)]
pub struct Start {
    /// Whether to draw the first output offscreen.
    pub headless: bool,
    /// The size of the headless panel, in place of [`Output::panel`].
    pub size: Option<UVec2>,
    /// Whether nobody is there, so that it must wait for a display, and make the best of a mistake.
    pub unattended: bool,
    /// How long after the first frame to stop.
    pub length: Time,
    /// Input to play beside that of the devices.
    pub recording: Vec<Report>,
}

impl Default for Start {
    fn default() -> Self {
        Self { headless: false, size: None, unattended: false, length: Time::NEVER, recording: Vec::new() }
    }
}

impl Start {
    fn sign(&self, output: &Output, content: Content, expects_more: bool) -> Sign {
        let place = match self.headless {
            true => Place::Headless(self.size.unwrap_or(output.panel(content.size))),
            false => output.place(),
        };
        Sign { content, place, framing: output.framing, expects_more, touch: output.touch.clone() }
    }

    fn into_options(self, settings: &Settings, updates: Updates) -> Options {
        Options {
            board: settings.board.clone(),
            quality: settings.quality,
            patient: self.unattended,
            length: self.length,
            // Three chances in each of the watchdog's periods.
            heartbeat: sd_notify::watchdog_enabled().map_or(Time::NEVER, |period| (period / 3).into()),
            updates,
            recording: self.recording,
            is_interruptible: !self.unattended && std::io::stdin().is_terminal(),
        }
    }
}

/// Plays until the time is up, or SIGTERM or SIGINT comes. Call it before starting any thread.
pub fn play(settings: &Settings, start: Start) -> Result<Stats, Error> {
    let updates = Updates::default();
    let (director, Opening { contents, is_bound }) = Director::start(settings, &start, updates.clone())?;
    let signs = settings.outputs.iter().zip(contents);
    let signs = signs.map(|(output, content)| start.sign(output, content, is_bound || start.unattended));
    // Imaginary panels would share one EGL display, on which llvmpipe cannot draw from two threads.
    let signs = signs.take(if start.headless { 1 } else { usize::MAX }).collect();
    let stats = runtime::play(signs, start.into_options(settings, updates), &mut Attendant::new(settings, &director))?;
    if director.has_stopped() { Err(Error::Stopped) } else { Ok(stats) }
}
