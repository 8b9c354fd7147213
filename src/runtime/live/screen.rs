//! Keeps one screen playing. Whatever goes wrong, its output is closed and opened anew, under the last picture.

use calloop::ping::Ping;

use super::choice::{Choice, Lessons};
use super::output::{Blank, Output};
use super::{Options, Place, Sign, Update};
use crate::board::{Board, Quality};
use crate::display::{Route, Socket};
use crate::render::{self, Destination, Origin, Stats};
use crate::runtime::Error;
use crate::units::{Time, UVec2};

const FIRST_PAUSE: Time = Time::from_millis(250);
const LONGEST_PAUSE: Time = Time::from_millis(4000);
/// An output that has played this long has got over the failures before it.
const RECOVERY_TIME: Time = Time::from_millis(60_000);
/// After this many failures in a row that are not the display's, a new process has the better chance.
const MOST_FAILURES: u32 = 6;

/// What all screens share.
pub(super) struct Common {
    pub(super) signs: Vec<Sign>,
    pub(super) options: Options,
    pub(super) board: Board,
    /// Whether the GPU's name can still change the board.
    pub(super) is_detecting: bool,
    /// How many screens divide the board's memory.
    pub(super) sharers: usize,
    pub(super) origin: Origin,
    pub(super) wake: Ping,
}

impl Common {
    /// Someone who has just typed the command wants to hear of a failure, and not to wait.
    pub(super) fn fails_fast(&self) -> bool {
        !self.options.patient && self.origin.get().is_none()
    }
}

/// A screen that is there and wanted.
pub(super) struct Screen {
    /// An index into [`Common::signs`].
    pub(super) sign: usize,
    /// None for an imaginary panel.
    pub(super) socket: Option<Socket>,
    pub(super) route: Option<Route>,
    pub(super) output: Option<Output>,
    /// Its size, from its opening until the supervisor has heard of it.
    pub(super) opened_with: Option<UVec2>,
    choice: Option<Choice>,
    lessons: Lessons,
    failures: u32,
    /// When to open the output again, on the monotonic clock.
    pub(super) retry_at: Time,
    /// Why trying again in this process seems useless.
    pub(super) despair: Option<Error>,
    /// The last failure that was logged.
    logged: String,
}

impl Screen {
    pub(super) fn new(sign: usize, socket: Option<Socket>) -> Self {
        let (route, output, opened_with, choice, lessons, failures, retry_at, despair, logged) = Default::default();
        Self { sign, socket, route, output, opened_with, choice, lessons, failures, retry_at, despair, logged }
    }

    pub(super) fn name(&self) -> &str {
        self.socket.as_ref().map_or("headless", |socket| &socket.name)
    }

    /// Whether it has shown nothing since its last failure.
    pub(super) fn is_failing(&self) -> bool {
        !self.logged.is_empty()
    }

    pub(super) fn receive(&mut self, update: &Update) {
        match &mut self.output {
            Some(output) => output.receive(update.clone()),
            // The last may have been what failed.
            None => self.retry_at = Time::ZERO,
        }
    }

    /// Takes in how the socket is now, and closes the output if it no longer suits or no longer shows.
    pub(super) fn review(&mut self, socket: &Socket, common: &Common) -> Option<Stats> {
        let known = self.socket.as_mut()?;
        // A TV on standby may stay connected and fall silent. It is still the same TV.
        if socket.modes != known.modes && (known.lacks_edid || !socket.lacks_edid) {
            (*known, self.retry_at) = (socket.clone(), Time::ZERO);
            self.lessons.forgive();
            if !self.choose(common).zip(self.choice.as_ref()).is_some_and(|(new, old)| new.looks_like(old)) {
                return self.close();
            }
        }
        let has_started = self.output.as_ref().is_some_and(|output| output.started_at.is_some());
        if has_started && self.route.as_ref().is_some_and(|route| !route.is_showing()) {
            tracing::warn!("{} has lost its picture; setting it up again", self.name());
            return self.close();
        }
        None
    }

    /// Opens the output, on a route that crosses none of `others`.
    pub(super) fn open(&mut self, common: &mut Common, others: &[&Route]) -> Result<(), Error> {
        if let Place::Headless(size) = common.signs[self.sign].place
            && !common.is_detecting
        {
            // A lower quality would hide that the panel is beyond the board.
            Error::unless_drawable(size, &common.board)?;
        }
        let Some(choice) = self.choose(common) else { return Ok(()) };
        let (mode, setup) = (choice.mode, choice.setup.clone());
        self.choice = Some(choice);
        let route = self.socket.as_ref().zip(mode).map(|(socket, mode)| Route::new(socket, mode, setup.size, others));
        let route = route.transpose().map_err(render::Error::from)?;
        let destination = route.clone().map_or(Destination::headless(setup.size), Destination::Display);
        let blank = Blank::open(destination, setup.quality == Quality::HalfRate, &common.origin, &common.wake)?;
        let renderer = blank.gpu().renderer.clone();
        if std::mem::take(&mut common.is_detecting) {
            common.board = Board::detect(Some(&renderer));
            let before = self.choice.take();
            self.choice = self.choose(common);
            if !before.zip(self.choice.as_ref()).is_some_and(|(before, after)| before.looks_like(after)) {
                drop(blank);
                return self.open(common, others);
            }
        }
        let (sign, setup) = (&common.signs[self.sign], self.choice.as_ref().map_or(&setup, |choice| &choice.setup));
        self.output = Some(blank.play(sign, setup)?);
        self.opened_with = Some(setup.size);
        if self.logged.is_empty() {
            let place = route.as_ref().map_or(format!("headless, {}x{}", setup.size.x, setup.size.y), Route::to_string);
            tracing::info!(
                "playing on {place}, drawn by {renderer} for the board {}, with {}",
                setup.board.name,
                setup.quality
            );
        }
        if let Some(wish) = sign.place.wish().filter(|wish| wish.find(mode.as_slice()).is_none() && self.failures == 0)
        {
            tracing::warn!("{} does not take the mode {wish}; `placard probe` lists those that it offers", self.name());
        }
        self.route = route;
        Ok(())
    }

    /// Does what is due while the output is open.
    pub(super) fn update(&mut self, common: &Common) -> Result<Option<Stats>, Error> {
        let (Some(output), Some(choice)) = (&mut self.output, &self.choice) else { return Ok(None) };
        let result = output.update();
        if let Some(started_at) = output.started_at {
            self.lessons.worked(choice);
            self.despair = None;
            if !std::mem::take(&mut self.logged).is_empty() {
                tracing::info!("playing on {} again", self.socket.as_ref().map_or("headless", |socket| &socket.name));
            }
            if Time::monotonic() - started_at > RECOVERY_TIME {
                self.failures = 0;
            }
        }
        result?;
        let may_give_way = common.options.quality.is_none() && !common.board.quirks.shared_gpu;
        let lower = choice.setup.quality.lower().filter(|_| std::mem::take(&mut output.is_overloaded) && may_give_way);
        Ok(lower.and_then(|lower| self.give_way(lower, "the GPU cannot keep up")))
    }

    /// Closes the output, and decides when and how to open it again. Gives the error back if that is useless.
    pub(super) fn recover(&mut self, error: Error, common: &Common) -> Result<(), Error> {
        let (is_shortage, is_refusal, is_the_displays) = match &error {
            Error::Render(render::Error::Stopped) => return Err(error),
            Error::Render(cause) => (cause.is_shortage(), cause.is_refusal(), cause.is_the_displays()),
            _ => (matches!(error, Error::OverBudget { .. }), false, false),
        };
        if let Some(leaner) = self.choice.as_ref().and_then(|choice| choice.setup.leaner()).filter(|_| is_shortage) {
            self.give_way(leaner.quality, &error.to_string());
            return Ok(());
        }
        self.close();
        if is_refusal && self.choice.as_ref().is_some_and(|choice| self.lessons.was_refused(choice)) {
            tracing::warn!("{error}; trying another way");
            return Ok(());
        }
        if common.fails_fast() {
            return Err(error);
        }
        if is_refusal {
            self.lessons.forgive();
        }
        if std::mem::replace(&mut self.logged, error.to_string()) != self.logged {
            tracing::error!("{}: {error}; trying again", self.name());
        }
        self.retry_at = Time::monotonic() + LONGEST_PAUSE.min(FIRST_PAUSE * (1 << self.failures.min(8)));
        self.failures = self.failures.saturating_add(1);
        self.despair = (self.failures >= MOST_FAILURES && !is_the_displays).then_some(error);
        Ok(())
    }

    /// The picture stays on the screen.
    pub(super) fn close(&mut self) -> Option<Stats> {
        self.route = None;
        self.output.take()?.stop().ok()
    }

    fn give_way(&mut self, quality: Quality, reason: &str) -> Option<Stats> {
        tracing::warn!("{}: {reason}; giving way to {quality}", self.name());
        self.lessons.ceiling = quality;
        self.close()
    }

    fn choose(&self, common: &Common) -> Option<Choice> {
        let board = Board { memory: common.board.memory / common.sharers, ..common.board.clone() };
        let modes = self.socket.as_ref().map_or(&[][..], |socket| &socket.modes);
        self.lessons.choose(&common.signs[self.sign], modes, board, common.options.quality)
    }
}
