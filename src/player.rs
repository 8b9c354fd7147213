//! The appliance: plays what the settings say, in their opening hours, and keeps systemd informed.

mod attendant;
mod lookout;
mod settings;
mod shows;

pub use settings::{Cec, Output, Settings, Touch, parse_rotation, parse_size, parse_variable};
pub use shows::load;

use crate::document::Problems;
use crate::render::Stats;
use crate::runtime::{self, Options, Place, Sign};
use crate::scene::Content;
use crate::units::{Time, UVec2};
use attendant::Attendant;
use shows::Programme;

/// Playing failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A show cannot be used.
    #[error(transparent)]
    Show(#[from] Problems),
    /// It could not be run.
    #[error(transparent)]
    Runtime(#[from] runtime::Error),
}

/// How the player was started.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// Whether to draw the first output offscreen.
    pub headless: bool,
    /// The size of the headless panel, in place of [`Output::panel`].
    pub size: Option<UVec2>,
    /// Whether nobody is there, so that it must wait for a display, and make the best of a mistake.
    pub unattended: bool,
    /// How long after the first frame to stop.
    pub length: Time,
}

/// Plays until the time is up, or SIGTERM or SIGINT comes. Call it before starting any thread.
pub fn play(settings: &Settings, start: Start) -> Result<Stats, Error> {
    let mut attendant = Attendant::new(settings);
    loop {
        let Programme { contents, broken } = Programme::load(settings, start.unattended)?;
        attendant.look_out_for(broken);
        let stats = play_once(settings, contents, start, &mut attendant)?;
        if !attendant.has_asked_to_stop() {
            return Ok(stats);
        }
        tracing::info!("starting over, since a show can now be played");
    }
}

fn play_once(
    settings: &Settings,
    shown: Vec<Content>,
    start: Start,
    attendant: &mut Attendant,
) -> Result<Stats, Error> {
    let signs = settings.outputs.iter().zip(shown).map(|(output, content)| {
        let place = match start.headless {
            true => Place::Headless(start.size.unwrap_or(output.panel(&content))),
            false => output.place(),
        };
        Sign { content, place, framing: output.framing }
    });
    // Imaginary panels would share one EGL display, on which llvmpipe cannot draw from two threads.
    let signs = signs.take(if start.headless { 1 } else { usize::MAX });
    let options = Options {
        board: settings.board.clone(),
        quality: settings.quality,
        patient: start.unattended,
        length: start.length,
        // Three chances in each of the watchdog's periods.
        heartbeat: sd_notify::watchdog_enabled().map_or(Time::NEVER, |period| (period / 3).into()),
    };
    Ok(runtime::play(signs.collect(), options, attendant)?)
}
