//! Decides which entry plays when. `crossfade` turns that into nodes.
//!
//! An entry is built and loaded ahead of its turn, and goes into the graph with the time at which it is to
//! appear. The change itself is then the render thread's, and needs nothing from this one.
//!
//! The timetable does not slip when an entry is late, or screens that share a show would drift apart.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::crossfade::{self, Cue};
use crate::scene::{Item, ItemId, ItemKind, Moment, Painter, Unready};
use crate::units::Time;

/// An entry starts to load when the one before has settled, or this long before its turn if that is sooner.
const LOADING_TIME: Time = Time::from_millis(2000);
/// The render thread gets at least this long to upload an entry. One that is later than that waits.
const UPLOAD_TIME: Time = Time::from_millis(200);
/// An entry joins the graph this long before its turn. Until then its cross-fade's layers cost nothing.
const CUE_TIME: Time = Time::from_millis(1000);
/// Entries that failed get another chance after this long, as their disk or server may have come back.
const RETRY_TIME: Time = Time::from_millis(60_000);
/// Lateness is made up by shortening entries, down to half. Beyond this much, entries are left out.
const MOST_LATENESS: Time = Time::from_millis(20_000);
/// Only entries much shorter than the loading time come near this.
const MOST_TURNS: usize = 8;

/// Shows its entries in turn, for ever.
#[derive(Clone, Debug, Default)]
pub struct Playlist {
    entries: Arc<[Entry]>,
    /// Shared by its clones, so that a screen that joins takes up where the others are.
    bookmark: Arc<Mutex<Option<Bookmark>>>,
}

impl PartialEq for Playlist {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

/// A playlist as it plays on one screen.
struct Run {
    list: Playlist,
    /// What has been learnt of each entry.
    known: Vec<Known>,
    /// When to forget which entries have failed.
    retry_at: Time,
    /// The moment at which it appeared.
    origin: Time,
    /// The one on screen, then those that follow. Only the last can still be loading.
    turns: VecDeque<Turn>,
    turns_made: u64,
}

/// A turn that has been on a screen.
#[derive(Clone, Copy, Debug)]
struct Bookmark {
    origin: Time,
    entry: usize,
    due: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Known {
    Nothing,
    Plays,
    Fails,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    entry: usize,
    item: ItemId,
    serial: u64,
    /// When the timetable has it start.
    due: Time,
    start: Time,
    fade: Time,
    ready: bool,
}

impl Turn {
    fn settled(&self) -> Time {
        self.start + self.fade
    }
}

/// One turn of a playlist.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What it shows.
    pub item: Item,
    /// How long, its transition included. More than zero.
    pub duration: Time,
    /// How it replaces the entry before.
    pub transition: Transition,
}

/// How one entry replaces another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transition {
    /// At once.
    Cut,
    /// By a cross-fade of this length.
    Fade(Time),
}

impl Entry {
    fn fade(&self) -> Time {
        match self.transition {
            Transition::Cut => Time::ZERO,
            Transition::Fade(length) => length.min(self.duration),
        }
    }
}

impl Playlist {
    /// Starts with the first of `entries`.
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { entries: entries.into(), bookmark: Arc::default() }
    }

    /// What it plays.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

impl Run {
    fn new(list: &Playlist, origin: Time) -> Self {
        let known = vec![Known::Nothing; list.entries.len()];
        Self { list: list.clone(), known, retry_at: Time::NEVER, origin, turns: VecDeque::new(), turns_made: 0 }
    }

    /// The first entry from `index` on, going round, that is not known to fail.
    fn playable_from(&self, index: usize) -> Option<usize> {
        let count = self.list.entries.len();
        (index..index + count).map(|index| index % count).find(|&index| self.known[index] != Known::Fails)
    }

    /// The entry that follows the last turn, and when it is due. None if nothing need follow.
    fn successor(&self, moment: Moment) -> Option<(usize, Time)> {
        let Some(last) = self.turns.back() else {
            let bookmark = self
                .list
                .bookmark
                .lock()
                .ok()
                .and_then(|it| *it)
                .filter(|it| moment.live && it.origin == self.origin && it.due <= moment.now);
            let (entry, due) = bookmark.map_or((0, self.origin), |bookmark| (bookmark.entry, bookmark.due));
            return Some((self.playable_from(entry)?, due));
        };
        let (entry, next) = (&self.list.entries[last.entry], self.playable_from(last.entry + 1)?);
        (next != last.entry || entry.item.is_animated()).then_some((next, last.due + entry.duration))
    }

    /// Passes over the turns that are over by `moment`, as far as their entries play.
    ///
    /// A live player cannot load each to find that out, and takes them on trust.
    fn skip_to(&self, Moment { now, live, .. }: Moment, (mut index, mut start): (usize, Time)) -> (usize, Time) {
        let is_settled = |known: &Known| live || *known != Known::Nothing;
        // Entries are learnt in order, so from the back an unknown one is found at once.
        if self.known.iter().rev().all(is_settled) {
            let playing = self.list.entries.iter().zip(&self.known).filter(|(_, known)| **known != Known::Fails);
            let pass = playing.fold(Time::ZERO, |sum, (entry, _)| sum + entry.duration);
            start = start + (now - start - pass).max(Time::ZERO).floor_to(pass);
        }
        while let Some(next) = self.playable_from(index + 1) {
            let end = start + self.list.entries[index].duration;
            // A turn stays for the fade that ends it, unless a live screen has another picture to fade from.
            let fade = if live && !self.turns.is_empty() { Time::ZERO } else { self.list.entries[next].fade() };
            if !(is_settled(&self.known[index]) && is_settled(&self.known[next])) || end + fade > now {
                break;
            }
            (index, start) = (next, end);
        }
        (index, start)
    }

    /// Makes the next turn if it is time to, or else asks to be woken then.
    fn begin_turn(&mut self, painter: &mut Painter<'_>) -> bool {
        let moment = painter.moment();
        let Some(mut next) = self.successor(moment) else { return false };
        let mut earliest = next.1;
        if let Some(last) = self.turns.back() {
            earliest = last.settled().max(last.start + Time(self.list.entries[last.entry].duration.0 / 2));
            let loading = last.settled().min(next.1.max(earliest) - LOADING_TIME);
            if moment.now < loading || self.turns.len() == MOST_TURNS {
                painter.wake_at(if moment.now < loading { loading } else { Time::NEVER });
                return false;
            }
        }
        if !moment.live || self.turns.is_empty() || moment.now - next.1 > MOST_LATENESS {
            next = self.skip_to(moment, next);
        }
        let (entry, due) = next;
        let fade = if self.turns.is_empty() { Time::ZERO } else { self.list.entries[entry].fade() };
        let item = painter.spawn(self.list.entries[entry].item.clone());
        self.turns.push_back(Turn {
            entry,
            item,
            serial: self.turns_made,
            due,
            start: due.max(earliest),
            fade,
            ready: false,
        });
        self.turns_made += 1;
        true
    }

    /// Sees to the loading of the last turn. Returns whether that is over, one way or the other.
    fn finish_loading(&mut self, painter: &mut Painter<'_>) -> bool {
        let (has_predecessor, moment) = (self.turns.len() > 1, painter.moment());
        let Some(turn) = self.turns.back_mut().filter(|turn| !turn.ready) else { return true };
        match painter.update(turn.item, turn.start) {
            Err(Unready::Loading) => return false,
            Err(Unready::Failed) => {
                self.known[turn.entry] = Known::Fails;
                painter.remove(turn.item);
                self.turns.pop_back();
                self.retry_at = self.retry_at.min(moment.now + RETRY_TIME);
            }
            Ok(()) => {
                (self.known[turn.entry], turn.ready) = (Known::Plays, true);
                if moment.live && has_predecessor {
                    turn.start = turn.start.max(moment.now + UPLOAD_TIME);
                }
            }
        }
        true
    }

    /// Removes the turns that have been replaced.
    fn retire(&mut self, painter: &mut Painter<'_>) {
        while let Some(next) = self.turns.get(1).filter(|next| next.ready) {
            if painter.moment().now < next.settled() {
                return painter.wake_at(next.settled());
            }
            self.turns.pop_front().into_iter().for_each(|turn| painter.remove(turn.item));
        }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let Moment { now, live, .. } = painter.moment();
        if live && now >= self.retry_at {
            self.retry_at = Time::NEVER;
            self.known.iter_mut().filter(|known| **known == Known::Fails).for_each(|known| *known = Known::Nothing);
        }
        loop {
            let loaded = self.finish_loading(painter);
            self.retire(painter);
            if !(loaded && self.begin_turn(painter)) {
                break;
            }
        }
        painter.wake_at(if live || now < self.retry_at { self.retry_at } else { Time::NEVER });
        if let Some(&Turn { entry, due, .. }) = self.turns.front().filter(|turn| live && turn.ready)
            && let Ok(mut bookmark) = self.list.bookmark.lock()
        {
            *bookmark = Some(Bookmark { origin: self.origin, entry, due });
        }
        let mut cues = Vec::new();
        for turn in self.turns.iter().filter(|turn| turn.ready) {
            // It has been ready, and shows what it had while any part of it loads again.
            _ = painter.update(turn.item, turn.start);
            if !cues.is_empty() && now < turn.start - CUE_TIME {
                painter.wake_at(turn.start - CUE_TIME);
                continue;
            }
            cues.push(Cue { key: turn.serial, node: painter.node_of(turn.item), start: turn.start, fade: turn.fade });
        }
        if cues.is_empty() {
            return Err(if self.turns.is_empty() { Unready::Failed } else { Unready::Loading });
        }
        crossfade::paint(painter, &cues);
        Ok(())
    }
}

impl ItemKind for Playlist {
    fn name(&self) -> &'static str {
        "playlist"
    }

    fn detail(&self) -> String {
        format!("{} entries", self.entries.len())
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let state = painter.state::<Option<Run>>();
        let mut run = state.borrow_mut();
        if let Some(over) = run.take_if(|run| run.origin != painter.start() || run.list != *self) {
            over.turns.into_iter().for_each(|turn| painter.remove(turn.item));
        }
        run.get_or_insert_with(|| Run::new(self, painter.start())).paint(painter)
    }
}
