//! The main loop. It wakes for events, and never for a frame.

use calloop::signals::{Signal, Signals};
use calloop::{EventLoop, channel, ping};
use jiff::Timestamp;

use super::Error;
use super::stage::Stage;
use crate::render::{Destination, Event, RenderThread, Stats};
use crate::scene::{Content, Moment, Panel, Rotation};
use crate::units::Time;

/// How to play.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Where frames go.
    pub destination: Destination,
    /// How the picture lies on the panel.
    pub rotation: Rotation,
    /// How long after the first frame to stop.
    pub length: Time,
    /// How often to report [`Health::Responsive`].
    pub heartbeat: Time,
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
pub fn play(content: Content, options: Options, mut supervisor: impl FnMut(Health)) -> Result<Stats, Error> {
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

    let mut render = RenderThread::start(options.destination, move |event| _ = report.send(event))?;
    let (screen, gpu) = (&render.screen, &render.gpu);
    let (size, rate) = (screen.size, screen.period.secs().recip());
    tracing::info!("playing on {}, {}x{} at {rate:.2} Hz, drawn by {}", screen.name, size.x, size.y, gpu.renderer);
    let panel = Panel { size, rotation: options.rotation, max_texture_side: gpu.max_texture_side };
    let mut stage = Stage::new(content, panel, move || loaded.ping())?;

    let (mut progress, mut announced, mut next_call) = (Progress::default(), false, options.heartbeat);
    loop {
        let clock = |progress: &Progress| progress.origin.map_or(Time::ZERO, |origin| Time::monotonic() - origin);
        // A driver may date a flip a little ahead.
        let now = clock(&progress).max(Time::ZERO);
        let started = progress.origin.is_some();
        if started && !std::mem::replace(&mut announced, true) {
            supervisor(Health::Ready);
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
            supervisor(Health::Responsive);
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
