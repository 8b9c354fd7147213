//! The appliance: plays what the settings say, in their opening hours, and keeps systemd informed.

mod attendant;
mod settings;
mod shows;

pub use settings::{Cec, Output, Settings, Touch, parse_rotation, parse_size, parse_variable};
pub use shows::load;

use crate::document::Problems;
use crate::render::Stats;
use crate::runtime::{self, Options, Place, Sign};
use crate::units::{Time, UVec2};
use attendant::Attendant;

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
    /// Whether to draw offscreen.
    pub headless: bool,
    /// The size of each headless panel, in place of [`Output::panel`].
    pub size: Option<UVec2>,
    /// Whether nobody is there, so that it must wait for a display, and make the best of a mistake.
    pub unattended: bool,
    /// How long after the first frame to stop.
    pub length: Time,
}

/// Plays until the time is up, or SIGTERM or SIGINT comes. Call it before starting any thread.
pub fn play(settings: &Settings, start: Start) -> Result<Stats, Error> {
    let contents = shows::for_outputs(settings, start.unattended)?;
    let signs = settings.outputs.iter().zip(contents).map(|(output, content)| {
        let place = match start.headless {
            true => Place::Headless(start.size.unwrap_or(output.panel(&content))),
            false => Place::Display { connector: output.connector.clone(), mode: output.mode },
        };
        Sign { content, place, framing: output.framing }
    });
    let options = Options {
        board: settings.board.clone(),
        quality: settings.quality,
        patient: start.unattended,
        length: start.length,
        // Three chances in each of the watchdog's periods.
        heartbeat: sd_notify::watchdog_enabled().map_or(Time::NEVER, |period| (period / 3).into()),
    };
    Ok(runtime::play(signs.collect(), options, &mut Attendant::new(settings))?)
}
