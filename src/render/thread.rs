//! The thread that draws, and the handle by which the main thread reaches it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::lateness::Lateness;
use super::pacer::Pacer;
use super::{Causes, Destination, Error, Renderer, Stats};
use crate::batch::Commit;
use crate::display::Flip;
use crate::gpu::Info;
use crate::units::Time;

/// About a quarter of a 1080p photo, which a small board copies in a few milliseconds.
const UPLOAD_BYTES_PER_FRAME: usize = 2 << 20;
/// A mode of under 40 Hz is at half the rate already.
const SLOW_VBLANK: Time = Time::from_millis(25);

/// The monotonic clock at the show's time zero, which all screens share. The first frame on any of them sets it.
pub type Origin = Arc<OnceLock<Time>>;

/// What the render thread tells the main thread.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// The first frame is on the screen, and the [`Origin`] is set.
    Started,
    /// The GPU keeps missing vblanks.
    Overloaded,
    /// The answer to [`RenderThread::call`].
    Answered,
    /// The thread has ended, by an error or a panic if it was not told to.
    Ended,
}

enum Message {
    Change(Option<Box<Commit>>, Causes),
    Call,
}

/// The render thread. Dropping it stops the thread and waits until its context is gone.
pub struct RenderThread {
    messages: Option<Sender<Message>>,
    thread: Option<JoinHandle<Result<Stats, Error>>>,
    /// The GPU that it draws with.
    pub gpu: Info,
}

/// Reports the thread's end also when it unwinds.
struct Reporter<F: Fn(Event)>(F);

impl<F: Fn(Event)> Drop for Reporter<F> {
    fn drop(&mut self) {
        self.0(Event::Ended);
    }
}

impl RenderThread {
    /// Starts the thread, and waits until it has opened `destination`. With `half_rate` it skips every other vblank.
    pub fn start(
        destination: Destination,
        half_rate: bool,
        origin: Origin,
        report: impl Fn(Event) + Send + 'static,
    ) -> Result<Self, Error> {
        let (messages, inbox) = mpsc::channel();
        let (opened, when_opened) = mpsc::channel();
        let body = move || {
            let reporter = Reporter(report);
            let renderer = Renderer::open(destination)?;
            _ = opened.send(renderer.gpu().info().clone());
            run(renderer, half_rate, &origin, &inbox, &reporter.0)
        };
        let thread = thread::Builder::new().name("render".into()).spawn(body).map_err(|_| Error::Stopped)?;
        match when_opened.recv() {
            Ok(gpu) => Ok(Self { messages: Some(messages), thread: Some(thread), gpu }),
            Err(_) => Err(thread.join().ok().and_then(Result::err).unwrap_or(Error::Stopped)),
        }
    }

    /// Hands over a plan, or with none says that a knob has been turned. Never blocks.
    pub fn send(&self, commit: Option<Commit>, causes: Causes) {
        self.post(Message::Change(commit.map(Box::new), causes));
    }

    /// Asks for [`Event::Answered`], which comes unless the thread is stuck or its context is lost.
    pub fn call(&self) {
        self.post(Message::Call);
    }

    fn post(&self, message: Message) {
        if let Some(messages) = &self.messages {
            // If the thread has ended, its own report says so.
            _ = messages.send(message);
        }
    }

    /// Stops the thread after the frame in hand, and returns what it measured or why it failed.
    pub fn stop(&mut self) -> Result<Stats, Error> {
        self.messages = None;
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Err(Error::Stopped))
    }
}

impl Drop for RenderThread {
    fn drop(&mut self) {
        _ = self.stop();
    }
}

fn run(
    mut renderer: Renderer,
    half_rate: bool,
    origin: &Origin,
    inbox: &Receiver<Message>,
    report: &impl Fn(Event),
) -> Result<Stats, Error> {
    while !renderer.is_behind() {
        let Ok(message) = inbox.recv() else { return Ok(Stats::default()) };
        receive(&mut renderer, message, report)?;
    }
    renderer.rehearse_still_shaders()?;
    // That can take seconds, and the first plan may be out of date by now.
    inbox.try_iter().try_for_each(|message| receive(&mut renderer, message, report).map(drop))?;
    renderer.catch_up(usize::MAX)?;
    let vblank = renderer.screen().period;
    let now = origin.get().map_or(Time::ZERO, |&origin| Time::monotonic() + vblank - origin);
    let first = renderer.frame(now)?.ok_or(Error::Stopped)?;
    let origin = *origin.get_or_init(|| first.time);
    report(Event::Started);
    #[cfg(debug_assertions)]
    assert!(std::env::var_os("PLACARD_PANIC").is_none_or(|thread| thread != "render"), "asked for by PLACARD_PANIC");

    let (counts, render_cpu, process_cpu) = (renderer.gpu().counts(), Time::thread_cpu(), Time::process_cpu());
    let pacer = Pacer::new(vblank, if half_rate && vblank < SLOW_VBLANK { 2 } else { 1 }, first);
    let mut stats = play(&mut renderer, pacer, origin, first, inbox, report)?;
    stats.counts = renderer.gpu().counts() - counts;
    stats.render_cpu = Time::thread_cpu() - render_cpu;
    stats.process_cpu = Time::process_cpu() - process_cpu;
    stats.elapsed = Time::monotonic() - first.time;
    Ok(stats)
}

/// Draws every frame after the first, until the main thread hangs up.
fn play(
    renderer: &mut Renderer,
    mut pacer: Pacer,
    origin: Time,
    first: Flip,
    inbox: &Receiver<Message>,
    report: &impl Fn(Event),
) -> Result<Stats, Error> {
    let (mut last_flip, mut stats, mut causes) = (first.time, Stats::new(), Causes::default());
    let mut lateness = Lateness::new(renderer.screen().period);
    loop {
        let due = match renderer.next_change() {
            _ if renderer.is_behind() => Time::ZERO,
            Time::NEVER => Time::NEVER,
            change => pacer.start_for(origin + change),
        };
        // A message ends an idle wait, and not the rest between two frames.
        let mut wait = if due > pacer.rests_until() { (due - Time::monotonic()).duration() } else { Duration::ZERO };
        if wait.is_zero() {
            rest(&pacer);
        }
        loop {
            match inbox.recv_timeout(std::mem::take(&mut wait)) {
                Ok(message) => causes = causes.or(receive(renderer, message, report)?),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Ok(stats),
            }
            rest(&pacer);
        }
        renderer.catch_up(UPLOAD_BYTES_PER_FRAME)?;
        let (aim, draws) = (pacer.aim(Time::monotonic()), renderer.gpu().counts().draws);
        let shown = if renderer.is_behind() { Causes::default() } else { std::mem::take(&mut causes) };
        match renderer.frame_held_until(aim - origin, pacer.hold_until(aim))? {
            Some(flip) => {
                pacer.flipped(aim, flip);
                stats.add_frame(flip.time - last_flip, renderer.gpu().counts().draws - draws);
                stats.add_latencies(shown, pacer.seen_at(flip), renderer.screen().period);
                last_flip = flip.time;
                if lateness.is_too_much_after(aim, renderer.drawn_at, flip.time) {
                    report(Event::Overloaded);
                }
            }
            None => pacer.passed(aim),
        }
    }
}

fn receive(renderer: &mut Renderer, message: Message, report: &impl Fn(Event)) -> Result<Causes, Error> {
    match message {
        Message::Change(commit, causes) => {
            commit.into_iter().for_each(|commit| renderer.accept(*commit));
            Ok(causes)
        }
        Message::Call => {
            renderer.gpu().check()?;
            report(Event::Answered);
            Ok(Causes::default())
        }
    }
}

fn rest(pacer: &Pacer) {
    thread::sleep((pacer.rests_until() - Time::monotonic()).duration());
}
