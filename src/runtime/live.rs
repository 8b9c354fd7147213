//! The main loop. It wakes for events, and never for a frame.

use calloop::signals::{Signal, Signals};
use calloop::{EventLoop, channel, ping};
use jiff::Timestamp;

use super::Error;
use super::setup::Setup;
use super::stage::Stage;
use crate::board::{Board, Quality};
use crate::display::ModeWish;
use crate::render::{Destination, Event, RenderThread, Stats};
use crate::scene::{Content, Framing, Moment};
use crate::units::{Time, UVec2};

/// Something to show, and where.
#[derive(Clone, Debug)]
pub struct Sign {
    /// What to show.
    pub content: Content,
    /// Where.
    pub place: Place,
    /// How the picture lies on the panel.
    pub framing: Framing,
}

/// Where a sign is shown.
#[derive(Clone, Debug)]
pub enum Place {
    /// On real screens, whenever they are there.
    Display {
        /// Such as `HDMI-A-1`. Without one, it is mirrored on every screen that no other sign names.
        connector: Option<String>,
        /// Without one, the best for signage is taken.
        mode: Option<ModeWish>,
    },
    /// On an imaginary panel of this size.
    Headless(UVec2),
}

/// Whoever runs the player.
pub trait Supervisor {
    /// Hears how the player is.
    fn report(&mut self, _health: Health) {}

    /// Whether the screens should be on at `wall`. It is asked every few seconds.
    fn wants_screens_on(&mut self, _wall: Timestamp) -> bool {
        true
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
    /// How long after the first frame to stop.
    pub length: Time,
    /// How often to report [`Health::Responsive`].
    pub heartbeat: Time,
}

impl Default for Options {
    fn default() -> Self {
        Self { board: None, quality: None, patient: false, length: Time::NEVER, heartbeat: Time::NEVER }
    }
}

/// What a supervisor wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// The first frame is on the screen.
    Ready,
    /// The main thread has just called the render thread, and heard it answer.
    Responsive,
}

#[derive(Default)]
struct Progress {
    /// The monotonic clock at the first frame. Until then the show's time stands at zero.
    origin: Option<Time>,
    answered: bool,
    stopping: bool,
}

/// Plays until the time is up, or SIGTERM or SIGINT comes.
///
/// Call it before starting any thread: one that does not block these signals would be killed by them.
pub fn play(signs: Vec<Sign>, options: Options, supervisor: &mut impl Supervisor) -> Result<Stats, Error> {
    let Some(Sign { content, place, framing }) = signs.into_iter().next() else { return Ok(Stats::default()) };
    let destination = match place {
        Place::Display { .. } => Destination::Display,
        Place::Headless(size) => Destination::headless(size),
    };
    let mut events = EventLoop::<Progress>::try_new()?;
    let handle = events.handle();
    let signals = Signals::new(&[Signal::SIGTERM, Signal::SIGINT])?;
    handle.insert_source(signals, |_, (), progress| progress.stopping = true).map_err(|error| error.error)?;
    let (loaded, when_loaded) = ping::make_ping()?;
    handle.insert_source(when_loaded, |(), (), _| {}).map_err(|error| error.error)?;
    let (report, reports) = channel::channel();
    let on_report = |report, _: &mut (), progress: &mut Progress| match report {
        channel::Event::Msg(Event::Started(origin)) => progress.origin = Some(origin),
        channel::Event::Msg(Event::Answered) => progress.answered = true,
        channel::Event::Msg(Event::Ended) | channel::Event::Closed => progress.stopping = true,
    };
    handle.insert_source(reports, on_report).map_err(|error| error.error)?;

    let mut render = RenderThread::start(destination, move |event| _ = report.send(event))?;
    let (screen, gpu) = (&render.screen, &render.gpu);
    let (size, rate) = (screen.size, screen.period.secs().recip());
    tracing::info!("playing on {}, {}x{} at {rate:.2} Hz, drawn by {}", screen.name, size.x, size.y, gpu.renderer);
    let board = options.board.unwrap_or_else(|| Board::detect(Some(&gpu.renderer)));
    let setup = Setup { size, ..Setup::first(&content, size, framing, board, options.quality) };
    let mut stage = Stage::new(content, &setup, gpu, move || loaded.ping())?;

    let (mut progress, mut announced, mut next_call) = (Progress::default(), false, options.heartbeat);
    loop {
        let clock = |progress: &Progress| progress.origin.map_or(Time::ZERO, |origin| Time::monotonic() - origin);
        // A driver may date a flip a little ahead.
        let now = clock(&progress).max(Time::ZERO);
        let started = progress.origin.is_some();
        if started && !std::mem::replace(&mut announced, true) {
            supervisor.report(Health::Ready);
            #[cfg(debug_assertions)]
            assert!(
                std::env::var_os("PLACARD_PANIC").is_none_or(|thread| thread != "main"),
                "asked for by PLACARD_PANIC"
            );
        }
        if progress.stopping || started && now >= options.length {
            return Ok(render.stop()?);
        }
        if std::mem::take(&mut progress.answered) {
            supervisor.report(Health::Responsive);
        }
        if started && now >= next_call {
            render.call();
            next_call = now + options.heartbeat;
        }
        if let Some(commit) = stage.update(Moment { now, wall: Timestamp::now(), live: started })? {
            render.send(commit);
        }
        let wake = if started { stage.next_wake().min(next_call).min(options.length) } else { Time::NEVER };
        events.dispatch((wake != Time::NEVER).then(|| (wake - clock(&progress)).duration()), &mut progress)?;
    }
}
