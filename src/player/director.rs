//! The thread that reads shows, follows their files, data and time, and sends the main loop what has changed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use calloop::generic::Generic;
use calloop::ping::{self, Ping};
use calloop::{EventLoop, Interest, PostAction};
use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::programme::{Bill, Programme};
use super::watch::Watch;
use super::{Error, Settings, Start};
use crate::runtime::{self, Update, Updates, Urgency};
use crate::scene::{Content, Detail, Signal};
use crate::units::{Time, UVec2};

/// An editor saves in several steps, and a copy brings several files.
const SETTLING_TIME: Duration = Duration::from_millis(100);
/// Network shares and new mounts give no word, so files are also looked at unasked: between these two periods, taking
/// a thousandth of the time.
const LOOK_PERIODS: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(60)];

pub(super) enum Order {
    /// The output of that index is on a screen of that size.
    Screen(usize, UVec2),
    /// The scene of the output of that index has this to say.
    Hear(usize, Signal),
    /// There is new data or a webhook's reply, or the clock has been set.
    Rebuild,
    Stop,
}

/// Its thread ends soon after this is dropped.
pub(super) struct Director {
    orders: Orders,
    thread: JoinHandle<()>,
}

#[derive(Clone)]
struct Orders(Sender<Order>, Ping);

impl Orders {
    fn give(&self, order: Order) {
        _ = self.0.send(order).map(|()| self.1.ping());
    }
}

/// What the outputs start with.
pub(super) struct Opening {
    pub(super) contents: Vec<Content>,
    /// Whether data may bring more.
    pub(super) is_bound: bool,
}

impl Director {
    /// Waits until the shows have been read.
    pub(super) fn start(settings: &Settings, start: &Start, updates: Updates) -> Result<(Self, Opening), Error> {
        let ((sender, inbox), (opened, when_opened)) = (mpsc::channel(), mpsc::channel());
        let (ping, when_pinged) = ping::make_ping().map_err(runtime::Error::from)?;
        let (orders, settings) = (Orders(sender, ping), settings.clone());
        let (own_orders, start) = (orders.clone(), Start { recording: Vec::new(), ..*start });
        let run = move |opened: &Sender<_>| {
            let _held = runtime::hold_signals()?;
            let events = EventLoop::try_new().map_err(runtime::Error::from)?;
            events
                .handle()
                .insert_source(when_pinged, |(), (), ()| {})
                .map_err(|error| runtime::Error::from(error.error))?;
            let mut programme = Programme::open(settings, &start, Arc::new(move || own_orders.give(Order::Rebuild)));
            let bill = programme.bill(Timestamp::now())?;
            _ = opened.send(Ok(Opening { contents: bill.contents.clone(), is_bound: programme.is_bound() }));
            Ok(follow(programme, bill, events, &inbox, &updates).map_err(runtime::Error::from)?)
        };
        let body = move || _ = run(&opened).map_err(|error: Error| opened.send(Err(error)));
        let thread = thread::Builder::new().name("director".into()).spawn(body).map_err(runtime::Error::from)?;
        Ok((Self { orders, thread }, when_opened.recv().map_err(|_| Error::Stopped)??))
    }

    pub(super) fn give(&self, order: Order) {
        self.orders.give(order);
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.thread.is_finished()
    }
}

impl Drop for Director {
    fn drop(&mut self) {
        self.give(Order::Stop);
    }
}

fn follow(
    mut programme: Programme,
    mut bill: Bill,
    mut events: EventLoop<()>,
    inbox: &Receiver<Order>,
    updates: &Updates,
) -> calloop::Result<()> {
    let mut watch =
        Watch::new().inspect_err(|cause| tracing::warn!("changed files will be noticed late: {cause}")).ok();
    if let Some(watch) = &watch {
        let source = Generic::new(watch.inotify.try_clone()?, Interest::READ, calloop::Mode::Level);
        events.handle().insert_source(source, |_, _, ()| Ok(PostAction::Continue)).map_err(|error| error.error)?;
    }
    let (mut look_at, mut cost) = (Instant::now() + LOOK_PERIODS[0], Duration::ZERO);
    let (mut followed, mut files_have_changed) = (FxHashSet::<PathBuf>::default(), true);
    loop {
        if let Some(watch) = &mut watch {
            let is_stale =
                std::mem::take(&mut files_have_changed) || programme.interests().any(|path| !followed.contains(path));
            if is_stale {
                followed = programme.interests().map(PathBuf::from).collect();
            }
            if (is_stale && watch.follow(followed.iter())) | watch.drain() {
                look_at = look_at.min(Instant::now() + SETTLING_TIME.max(cost * 4));
            }
        }
        let until_change =
            bill.next_change.map(|change| Timestamp::now().duration_until(change).try_into().unwrap_or_default());
        let until_due =
            (programme.next_reset() - Time::monotonic()).duration().min(until_change.unwrap_or(Duration::MAX));
        events.dispatch(look_at.saturating_duration_since(Instant::now()).min(until_due), &mut ())?;

        let mut is_due = bill.next_change.is_some_and(|change| change <= Timestamp::now());
        let mut update = Update::default();
        for order in inbox.try_iter() {
            is_due |= match order {
                Order::Screen(output, size) => programme.set_screen(output, size),
                Order::Hear(output, signal) => hear(&mut programme, output, signal, &mut update),
                Order::Rebuild => true,
                Order::Stop => return Ok(()),
            };
        }
        is_due |= programme.attend();
        let started = Instant::now();
        if started >= look_at {
            let has_news = watch.as_mut().is_some_and(Watch::drain);
            files_have_changed = programme.refresh(&watch.as_mut().map(Watch::unfinished).unwrap_or_default());
            cost = if files_have_changed { cost } else { started.elapsed() };
            look_at = Instant::now()
                + if has_news {
                    SETTLING_TIME.max(cost * 4)
                } else {
                    (cost * 1000).clamp(LOOK_PERIODS[0], LOOK_PERIODS[1])
                };
        }
        if is_due || files_have_changed {
            // Whatever has played once stays playable.
            let before = std::mem::replace(&mut bill, programme.bill(Timestamp::now()).unwrap_or_default());
            for (output, (content, orders)) in bill.contents.iter().zip(programme.take_orders()).enumerate() {
                let content = (before.contents.get(output) != Some(content)).then(|| content.clone());
                if content.is_some() || !orders.is_empty() {
                    updates.send(output, Update { content, orders, ..update.clone() });
                }
            }
        }
        files_have_changed &= watch.is_some();
    }
}

/// Returns whether what is shown may have changed, and notes in `update` how urgent that is.
fn hear(programme: &mut Programme, output: usize, signal: Signal, update: &mut Update) -> bool {
    let cause = Some(signal.time).filter(|_| !matches!(signal.detail, Detail::Rows(_) | Detail::Unprompted));
    let has_changed = programme.hear(output, signal);
    if has_changed {
        update.cause = update.cause.or(cause);
        update.urgency = if update.cause.is_some() { Urgency::Answer } else { Urgency::Supply };
    }
    has_changed
}

#[cfg(test)]
mod tests;
