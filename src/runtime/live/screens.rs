//! Follows the screens as they come and go.

use calloop::ping::Ping;

use super::screen::{Common, Screen};
use super::sign::assign;
use super::{Options, Place, Sign, Update};
use crate::board::Board;
use crate::display::{self, Cards, Scan, Socket};
use crate::input::Report;
use crate::render::{self, Origin, Stats};
use crate::runtime::Error;
use crate::scene::Signal;
use crate::units::{Time, UVec2};

/// A new card gets its permissions, and a TV its EDID, some time after the kernel's last word about it.
const FIRST_PAUSE: Time = Time::from_millis(250);
const PAUSE_FOR_A_SCREEN: Time = Time::from_millis(3000);
/// Some screens never send one, and asking can hold up a frame.
const PAUSE_FOR_AN_EDID: Time = Time::from_millis(30_000);

/// All times here are on the monotonic clock.
pub(super) struct Screens {
    screens: Vec<Screen>,
    cards: Cards,
    common: Common,
    are_wanted: bool,
    is_owner: bool,
    /// Whether another program had a card at the last look.
    is_held: bool,
    /// When to look for cards and ask each screen again, and how long to leave it after that.
    probe_at: Time,
    pause: Time,
    /// The last reason for waiting that was logged.
    logged: String,
    busiest: Stats,
}

impl Screens {
    pub(super) fn new(signs: Vec<Sign>, options: Options, origin: Origin, wake: Ping) -> Self {
        let (is_detecting, board) =
            (options.board.is_none(), options.board.clone().unwrap_or_else(|| Board::detect(None)));
        let common = Common { signs, options, board, is_detecting, sharers: 1, origin, wake };
        let (screens, cards, is_owner, is_held, logged, busiest) = Default::default();
        Self {
            screens,
            cards,
            common,
            are_wanted: true,
            is_owner,
            is_held,
            probe_at: Time::ZERO,
            pause: FIRST_PAUSE,
            logged,
            busiest,
        }
    }

    /// The kernel has said that something has changed.
    pub(super) fn suspect_change(&mut self) {
        (self.probe_at, self.pause) = (Time::ZERO, FIRST_PAUSE);
    }

    /// Switches the screens on or off, checks that each has its picture, and calls the render threads.
    pub(super) fn make_round(&mut self, on: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.are_wanted, on) != on {
            tracing::info!("switching the screens {}", if on { "on" } else { "off until the opening hours" });
            self.suspect_change();
        }
        self.look()?;
        self.screens.iter_mut().flat_map(|screen| &mut screen.output).for_each(|output| output.call());
        Ok(())
    }

    pub(super) fn signs(&self) -> &[Sign] {
        &self.common.signs
    }

    pub(super) fn receive(&mut self, sign: usize, update: Update) {
        self.screens.iter_mut().filter(|screen| screen.sign == sign).for_each(|screen| screen.receive(&update));
        if let Some((sign, content)) = self.common.signs.get_mut(sign).zip(update.content) {
            sign.content = content;
        }
    }

    /// Gives `report` to the first screen of `sign`, and to all that mirror it or span with it, to keep them alike.
    pub(super) fn input(&mut self, sign: usize, report: &Report) {
        let signs = &self.common.signs;
        let first = self.screens.iter().filter(|screen| screen.sign == sign).find_map(|screen| screen.output.as_ref());
        let Some(event) = first.map(|output| signs[sign].touch.locate(report, output.scene())) else { return };
        let alike = self.screens.iter_mut().filter(|screen| picture(signs, screen.sign) == picture(signs, sign));
        alike.flat_map(|screen| &mut screen.output).for_each(|output| output.input(&event, report.time));
    }

    /// Each with its sign. Of screens that show one picture, only the first is heard.
    pub(super) fn take_signals(&mut self) -> impl Iterator<Item = (usize, Signal)> {
        let (signs, mut heard) = (&self.common.signs, Vec::new());
        let open = self.screens.iter_mut().filter_map(|screen| Some((screen.sign, screen.output.as_mut()?)));
        open.flat_map(move |(sign, output)| {
            let is_first = !heard.contains(&picture(signs, sign));
            heard.push(picture(signs, sign));
            output.take_signals().filter(move |_| is_first).map(move |signal| (sign, signal))
        })
    }

    /// Whether the keyboard and the touch panels are the player's. While a desktop has the display, they are not.
    pub(super) fn own_the_display(&mut self) -> bool {
        let is_showing = |screen: &Screen| screen.output.as_ref().is_some_and(|output| output.started_at.is_some());
        let is_kept_out = self.is_held || self.screens.iter().any(Screen::is_failing);
        self.is_owner = self.screens.iter().any(is_showing) || self.is_owner && !is_kept_out;
        self.is_owner
    }

    /// The sign and the size of each screen that has been opened since the last call.
    pub(super) fn take_opened(&mut self) -> impl Iterator<Item = (usize, UVec2)> {
        self.screens.iter_mut().filter_map(|screen| Some((screen.sign, screen.opened_with.take()?)))
    }

    /// Does all that is due.
    pub(super) fn update(&mut self) -> Result<(), Error> {
        let now = Time::monotonic();
        if now >= self.probe_at || self.screens.iter().any(|screen| screen.output.is_none() && now >= screen.retry_at) {
            self.look()?;
        }
        for index in 0..self.screens.len() {
            match self.screens[index].update(&self.common) {
                Ok(closed) => self.keep(closed),
                Err(error) => self.screens[index].recover(error, &self.common)?,
            }
        }
        if self.screens.iter().all(|screen| screen.despair.is_some()) {
            return self.screens.pop().and_then(|screen| screen.despair).map_or(Ok(()), Err);
        }
        Ok(())
    }

    pub(super) fn next_wake(&self) -> Time {
        let wake = |screen: &Screen| screen.output.as_ref().map_or(screen.retry_at, |output| output.next_wake());
        self.screens.iter().map(wake).fold(self.probe_at, Time::min)
    }

    /// Whether no screen is open, or about to be.
    pub(super) fn are_all_closed(&self) -> bool {
        self.screens.iter().all(|screen| screen.output.is_none() && screen.retry_at > Time::monotonic())
    }

    pub(super) fn have_answered(&self) -> bool {
        self.screens.iter().flat_map(|screen| &screen.output).all(|output| output.has_answered())
    }

    pub(super) fn stop(mut self) -> Result<Stats, Error> {
        for output in std::mem::take(&mut self.screens).into_iter().flat_map(|screen| screen.output) {
            self.keep(Some(output.stop()?));
        }
        Ok(self.busiest)
    }

    fn keep(&mut self, stats: Option<Stats>) {
        if let Some(stats) = stats.filter(|stats| stats.frames >= self.busiest.frames) {
            self.busiest = stats;
        }
    }

    /// Brings the outputs into line with the screens that are there.
    fn look(&mut self) -> Result<(), Error> {
        let thorough = Time::monotonic() >= self.probe_at;
        let places: Vec<Place> = self.common.signs.iter().map(|sign| sign.place.clone()).collect();
        let is_real = |place: &Place| matches!(place, Place::Display { .. });
        let wanted = |name: &str| places.iter().any(|place| place.accepts(name));
        let scan = self.cards.scan(thorough && places.iter().any(is_real), wanted);
        self.is_held = matches!(scan.obstacle, Some(display::Error::Held(_))) || self.is_held && !thorough;
        let plugs: Vec<_> = scan.sockets.iter().map(|socket| (socket.name.as_str(), socket.plug)).collect();
        let assigned = assign(&places.iter().collect::<Vec<_>>(), &plugs);

        let real = scan.sockets.iter().zip(&assigned).filter_map(|(socket, sign)| Some(((*sign)?, Some(socket))));
        let imaginary = (0..places.len()).filter(|&sign| !is_real(&places[sign])).map(|sign| (sign, None));
        let present: Vec<_> = real.chain(imaginary).filter(|_| self.are_wanted).collect();
        self.common.sharers = present.len().max(places.len()).max(1);
        self.follow(&present);

        let lacks_edid = present.iter().any(|(_, socket)| socket.is_some_and(|socket| socket.lacks_edid));
        let is_missing = |&sign: &usize| is_real(&places[sign]) && !assigned.contains(&Some(sign));
        let missing: Vec<_> = (0..places.len()).filter(is_missing).map(|sign| &places[sign]).collect();
        let longest = if missing.is_empty() { PAUSE_FOR_AN_EDID } else { PAUSE_FOR_A_SCREEN };
        if missing.is_empty() && !lacks_edid {
            // The kernel can have a late EDID and not yet its modes, so only asking the screens ends the asking.
            if thorough {
                (self.probe_at, self.pause) = (Time::NEVER, FIRST_PAUSE);
            }
        } else if thorough || self.probe_at > Time::monotonic() + longest {
            self.probe_at = Time::monotonic() + self.pause.min(longest);
            self.pause = longest.min(self.pause * 2);
        }
        self.explain(scan, &missing, thorough)?;
        self.open_those_due()
    }

    /// Keeps exactly these signs on these sockets, and switches the other screens off.
    fn follow(&mut self, present: &[(usize, Option<&Socket>)]) {
        let mut before = std::mem::take(&mut self.screens);
        for &(sign, socket) in present {
            let known = before.iter().position(|screen| screen.sign == sign && screen.socket.as_ref() == socket);
            let mut screen = known.map_or_else(|| Screen::new(sign, socket.cloned()), |index| before.remove(index));
            let closed = socket.and_then(|socket| screen.review(socket, &self.common));
            self.keep(closed);
            self.screens.push(screen);
        }
        for mut gone in before {
            if self.are_wanted {
                tracing::info!("{} has gone", gone.name());
            }
            self.keep(gone.close());
        }
        let kept: Vec<_> = present.iter().filter_map(|&(_, socket)| socket).collect();
        if let Err(error) = self.cards.switch_off_except(&kept) {
            self.log_once(error.to_string());
        }
    }

    /// Says why the `missing` places have no screen.
    fn explain(&mut self, scan: Scan, missing: &[&Place], thorough: bool) -> Result<(), Error> {
        if missing.is_empty() {
            self.logged.clear();
        } else if thorough {
            let error = scan.into_error(|name| missing.iter().any(|place| place.accepts(name)));
            let needs_only_a_screen = matches!(error, display::Error::NotConnected(_));
            if self.common.fails_fast() && self.screens.is_empty() && !needs_only_a_screen {
                return Err(render::Error::from(error).into());
            }
            self.log_once(format!("waiting: {error}"));
        }
        Ok(())
    }

    fn log_once(&mut self, message: String) {
        if self.logged != message {
            tracing::warn!("{message}");
            self.logged = message;
        }
    }

    fn open_those_due(&mut self) -> Result<(), Error> {
        for index in 0..self.screens.len() {
            if self.screens[index].output.is_none() && Time::monotonic() >= self.screens[index].retry_at {
                let others: Vec<_> = self.screens.iter().filter_map(|screen| screen.route.clone()).collect();
                let screen = &mut self.screens[index];
                let opened = screen.open(&mut self.common, &others.iter().collect::<Vec<_>>());
                opened.or_else(|error| screen.recover(error, &self.common))?;
            }
        }
        Ok(())
    }
}

/// The same for two signs only if they are one, or span one picture.
fn picture(signs: &[Sign], sign: usize) -> Option<usize> {
    Some(sign).filter(|&sign| !signs[sign].framing.is_spanned())
}
