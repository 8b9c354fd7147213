//! The main loop. It wakes for events, and never for a frame.

mod choice;
mod clock_watch;
mod heap;
mod inputs;
mod output;
mod screen;
mod screens;
mod sign;
mod updates;

use calloop::generic::Generic;
use calloop::signals::{Signal, Signals};
use calloop::{EventLoop, Interest, PostAction, ping};
use jiff::Timestamp;

pub use choice::probe;
pub use sign::{Place, Sign};
pub use updates::{Update, Updates};

use super::Error;
use crate::board::{Board, Quality};
use crate::display::Hotplug;
use crate::input::Report;
use crate::render::{Origin, Stats};
use crate::scene;
use crate::schedule;
use crate::units::{Time, UVec2};
use clock_watch::ClockWatch;
use inputs::Inputs;
use screens::Screens;

/// How often the screens, the render threads and the opening hours are checked.
const ROUND: Time = Time::from_millis(5000);

/// Whoever runs the player.
pub trait Supervisor {
    /// Hears how the player is.
    fn report(&mut self, _health: Health) {}

    /// Whether the screens should be on at `wall`. It is asked every few seconds.
    fn wants_screens_on(&mut self, _wall: Timestamp) -> bool {
        true
    }

    /// Hears that the wall clock has been set.
    fn clock_was_set(&mut self) {}

    /// Hears that the sign of that index has been put on a screen of that size in pixels.
    fn screen_opened(&mut self, _sign: usize, _size: UVec2) {}

    /// Hears from the scene of the sign of that index. The signal's time is on the monotonic clock.
    fn hear(&mut self, _sign: usize, _signal: scene::Signal) {}

    /// Whether to stop playing. It is asked whenever the main loop wakes, which is at least every few seconds.
    fn wants_to_stop(&mut self) -> bool {
        false
    }
}

impl Supervisor for () {}

/// How to play.
#[derive(Clone, Debug)]
pub struct Options {
    /// The limits to keep to. Without them, the board is detected.
    pub board: Option<Board>,
    /// The quality to keep to. Without one, it is the best that the board manages.
    pub quality: Option<Quality>,
    /// Whether to wait for a display that is missing, forbidden or held at the start, and not only for a screen.
    pub patient: bool,
    /// How long after the show's start to stop.
    pub length: Time,
    /// The longest time between two reports of [`Health::Responsive`].
    pub heartbeat: Time,
    /// Where new content comes from.
    pub updates: Updates,
    /// Input to play beside that of the devices, with the show's times.
    pub recording: Vec<Report>,
    /// Whether Ctrl+C stops it. The keyboard is grabbed, so no terminal can.
    pub is_interruptible: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (board, quality, patient, updates, recording, is_interruptible) = Default::default();
        Self {
            board,
            quality,
            patient,
            length: Time::NEVER,
            heartbeat: Time::NEVER,
            updates,
            recording,
            is_interruptible,
        }
    }
}

/// What a supervisor wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// The show's time runs: its first frame is on a screen, or there is no screen to put it on.
    Ready,
    /// The main thread has just called every render thread, and heard each answer.
    Responsive,
}

#[derive(Default)]
struct News {
    stopping: bool,
    hotplug: bool,
    clock_was_set: bool,
    input: bool,
}

/// While the result lives, the calling thread and those that it starts leave SIGTERM and SIGINT to [`play`].
pub fn hold_signals() -> Result<Signals, Error> {
    Ok(Signals::new(&[Signal::SIGTERM, Signal::SIGINT])?)
}

/// Plays until the time is up, the supervisor says so, or SIGTERM or SIGINT comes.
/// Returns what the busiest screen has measured. A thread that was started before must [`hold_signals`].
pub fn play(signs: Vec<Sign>, mut options: Options, supervisor: &mut impl Supervisor) -> Result<Stats, Error> {
    heap::keep_lean();
    let mut events = EventLoop::<News>::try_new()?;
    let handle = events.handle();
    let signals = hold_signals()?;
    handle.insert_source(signals, |_, (), news| news.stopping = true).map_err(|error| error.error)?;
    let (wake, when_woken) = ping::make_ping()?;
    handle.insert_source(when_woken, |(), (), _| {}).map_err(|error| error.error)?;
    let clock = Generic::new(ClockWatch::open().map_err(calloop::Error::from)?, Interest::READ, calloop::Mode::Level);
    let inserted = handle.insert_source(clock, |_, clock, news| {
        news.clock_was_set |= clock.drain();
        Ok(PostAction::Continue)
    });
    inserted.map_err(|error| error.error)?;
    let is_on_display = signs.iter().any(|sign| matches!(sign.place, Place::Display { .. }));
    let mut inputs = Inputs::new(is_on_display, std::mem::take(&mut options.recording));
    if let Some(devices) = inputs.descriptor()? {
        let inserted =
            handle.insert_source(Generic::new(devices, Interest::READ, calloop::Mode::Level), |_, _, news| {
                news.input = true;
                Ok(PostAction::Continue)
            });
        inserted.map_err(|error| error.error)?;
    }
    if is_on_display {
        let hotplug = Hotplug::open().inspect_err(|cause| tracing::warn!("new screens will be noticed late: {cause}"));
        if let Ok(hotplug) = hotplug {
            let source = Generic::new(hotplug, Interest::READ, calloop::Mode::Level);
            let inserted = handle.insert_source(source, |_, hotplug, news| {
                news.hotplug |= hotplug.drain();
                Ok(PostAction::Continue)
            });
            inserted.map_err(|error| error.error)?;
        }
    }

    if !schedule::is_known(Timestamp::now()) {
        tracing::warn!("the clock has not been set; until it is, only what has no schedule plays");
    }

    let (origin, length, round) = (Origin::default(), options.length, ROUND.min(options.heartbeat));
    let (updates, is_interruptible) = (options.updates.clone(), options.is_interruptible);
    updates.listen(wake.clone());
    let mut screens = Screens::new(signs, options, origin.clone(), wake);
    let (mut news, mut next_round, mut announced, mut calling) = (News::default(), Time::ZERO, false, false);
    loop {
        let started_at = origin.get().copied().unwrap_or(Time::NEVER);
        let (end, reports) = (started_at + length, inputs.take(std::mem::take(&mut news.input), started_at));
        news.stopping |= is_interruptible && reports.iter().any(inputs::is_control_c);
        if news.stopping || Time::monotonic() >= end || supervisor.wants_to_stop() {
            return screens.stop();
        }
        for report in reports {
            screens.input(inputs.addressee(&report, screens.signs()), &report);
        }
        // Before the scenes are painted, so that the actions are worked out meanwhile.
        screens.take_signals().for_each(|(sign, signal)| supervisor.hear(sign, signal));
        if std::mem::take(&mut news.hotplug) {
            screens.suspect_change();
        }
        // Each scene sees the step for itself at its next update.
        if std::mem::take(&mut news.clock_was_set) {
            tracing::info!("the clock has been set to {:.0}", Timestamp::now());
            supervisor.clock_was_set();
            next_round = Time::ZERO;
        }
        if Time::monotonic() >= next_round {
            screens.make_round(supervisor.wants_screens_on(Timestamp::now()))?;
            (next_round, calling) = (Time::monotonic() + round, true);
        }
        updates.take().into_iter().for_each(|(sign, update)| screens.receive(sign, update));
        screens.update()?;
        screens.take_signals().for_each(|(sign, signal)| supervisor.hear(sign, signal));
        inputs.set_active(screens.own_the_display());
        screens.take_opened().for_each(|(sign, size)| supervisor.screen_opened(sign, size));
        if screens.are_all_closed() {
            origin.get_or_init(Time::monotonic);
        }
        if origin.get().is_some() && !std::mem::replace(&mut announced, true) {
            supervisor.report(Health::Ready);
            #[cfg(debug_assertions)]
            assert!(
                std::env::var_os("PLACARD_PANIC").is_none_or(|thread| thread != "main"),
                "asked for by PLACARD_PANIC"
            );
            continue;
        }
        if announced && calling && screens.have_answered() {
            calling = false;
            supervisor.report(Health::Responsive);
        }
        let wake = screens.next_wake().min(inputs.next_wake(started_at)).min(next_round).min(end);
        events.dispatch((wake - Time::monotonic()).duration(), &mut news)?;
    }
}
