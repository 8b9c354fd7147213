//! One screen's scene and render thread, from their opening to their closing.

use std::sync::mpsc::{self, Receiver};

use calloop::ping::Ping;
use jiff::Timestamp;

use super::heap::Trim;
use super::{Sign, Update};
use crate::gpu::Info;
use crate::input;
use crate::render::{Causes, Destination, Event, Origin, RenderThread, Stats};
use crate::runtime::Error;
use crate::runtime::setup::Setup;
use crate::runtime::stage::Stage;
use crate::scene::{Moment, Scene, Signal};
use crate::units::Time;

/// A render thread that has nothing to draw yet.
pub(super) struct Blank {
    render: RenderThread,
    events: Receiver<Event>,
    origin: Origin,
    wake: Ping,
}

impl Blank {
    pub(super) fn open(destination: Destination, half_rate: bool, origin: &Origin, wake: &Ping) -> Result<Self, Error> {
        let ((sender, events), waker) = (mpsc::channel(), wake.clone());
        let report = move |event| _ = sender.send(event).map(|()| waker.ping());
        let render = RenderThread::start(destination, half_rate, origin.clone(), report)?;
        Ok(Self { render, events, origin: origin.clone(), wake: wake.clone() })
    }

    pub(super) fn gpu(&self) -> &Info {
        &self.render.gpu
    }

    pub(super) fn play(self, sign: &Sign, setup: &Setup) -> Result<Output, Error> {
        let Self { render, events, origin, wake } = self;
        let mut stage = Stage::new(sign.content.clone(), setup, &render.gpu, move || wake.ping())?;
        stage.may_be_empty = sign.expects_more;
        let (started_at, unanswered, is_overloaded, causes) = Default::default();
        Ok(Output { render, stage, events, origin, started_at, unanswered, is_overloaded, causes, _trim: Trim })
    }
}

pub(super) struct Output {
    render: RenderThread,
    stage: Stage,
    events: Receiver<Event>,
    origin: Origin,
    /// The monotonic clock when the first frame was heard of.
    pub(super) started_at: Option<Time>,
    unanswered: usize,
    pub(super) is_overloaded: bool,
    /// Those of the changes that the render thread has yet to get.
    causes: Causes,
    /// Last, so that all else has been freed.
    _trim: Trim,
}

impl Output {
    /// Hears from the render thread, and sends it a new plan if one is due.
    pub(super) fn update(&mut self) -> Result<(), Error> {
        for event in self.events.try_iter() {
            match event {
                Event::Started => self.started_at = Some(Time::monotonic()),
                Event::Overloaded => self.is_overloaded = true,
                Event::Answered => self.unanswered -= 1,
                Event::Ended => _ = self.render.stop()?,
            }
        }
        let commit = self.stage.update(self.moment())?;
        if self.stage.scene.take_turned() || commit.is_some() {
            let action = self.causes.action.take_if(|_| commit.is_some() || !self.stage.is_holding_back());
            self.render.send(commit, Causes { action, touch: self.causes.touch.take() });
        } else if !self.stage.is_holding_back() {
            self.causes = Causes::default();
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, Update { content, orders, urgency, cause }: Update) {
        if let Some(content) = content {
            self.stage.set_content(content, self.moment(), urgency);
        }
        orders.into_iter().for_each(|order| self.stage.scene.order(order));
        self.causes.action = self.causes.action.or(cause);
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// `time` is on the monotonic clock.
    pub(super) fn input(&mut self, event: &input::Event, time: Time) {
        let Some(&origin) = self.origin.get() else { return };
        if self.stage.scene.input(event, (time - origin).min(self.moment().now)) {
            self.causes.touch.get_or_insert(time);
        }
    }

    /// With their times on the monotonic clock.
    pub(super) fn take_signals(&mut self) -> impl Iterator<Item = Signal> + use<> {
        let origin = self.origin.get().copied().unwrap_or_else(Time::monotonic);
        self.stage.scene.take_signals().into_iter().map(move |signal| Signal { time: origin + signal.time, ..signal })
    }

    fn moment(&self) -> Moment {
        let origin = self.origin.get();
        // A driver may date a flip a little ahead.
        let now = origin.map_or(Time::ZERO, |&origin| (Time::monotonic() - origin).max(Time::ZERO));
        Moment { now, wall: Timestamp::now(), live: origin.is_some() }
    }

    /// On the monotonic clock.
    pub(super) fn next_wake(&self) -> Time {
        self.origin.get().map_or(Time::NEVER, |&origin| origin + self.stage.next_wake())
    }

    pub(super) fn call(&mut self) {
        self.unanswered += 1;
        self.render.call();
    }

    pub(super) fn has_answered(&self) -> bool {
        self.unanswered == 0
    }

    pub(super) fn stop(mut self) -> Result<Stats, Error> {
        Ok(self.render.stop()?)
    }
}
