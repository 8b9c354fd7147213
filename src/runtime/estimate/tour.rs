//! Chooses the moments at which a show may cost most.

use jiff::Timestamp;

use crate::runtime::setup::playlist;
use crate::scene::{Content, Item};
use crate::units::Time;

/// Each turn may decode a photo, so this bounds the time that a huge folder takes.
const MOST_TURNS: usize = 100;
const MOST_PAGES: usize = 4;
const MOST_IN_ANIMATIONS: usize = 400;
const SAMPLES_PER_RUN: i64 = 8;

pub(super) struct Tour {
    /// The wall clock at its start.
    pub(super) wall: Timestamp,
    /// In order, from zero.
    pub(super) moments: Vec<Time>,
    pub(super) cut_short_at: Option<Time>,
}

#[derive(Default)]
struct Sights {
    wall: Timestamp,
    /// When each starts, and the length of its transition.
    turns: Vec<(Time, Time)>,
    in_animations: Vec<Time>,
}

impl Tour {
    pub(super) fn of(content: &Content, wall: Timestamp) -> Self {
        let mut sights = Sights { wall, ..Sights::default() };
        content.items.iter().for_each(|item| sights.visit(item, Time::ZERO, Time::NEVER));
        let Sights { mut turns, mut in_animations, .. } = sights;
        turns.sort_unstable();
        turns.dedup();
        let cut_short_at = turns.get(MOST_TURNS).map(|&(start, _)| start);
        in_animations.retain(|&moment| moment < cut_short_at.unwrap_or(Time::NEVER));
        in_animations.sort_unstable();
        in_animations.dedup();
        let stride = in_animations.len() / MOST_IN_ANIMATIONS + 1;
        let in_turns =
            turns.iter().take(MOST_TURNS).flat_map(|&(start, fade)| [start + Time(fade.0 / 2), start + fade]);
        let mut moments: Vec<Time> =
            in_turns.chain(in_animations.into_iter().step_by(stride)).chain([Time::ZERO]).collect();
        moments.sort_unstable();
        moments.dedup();
        Self { wall, moments, cut_short_at }
    }
}

impl Sights {
    /// Notes what `item` does while it shows, from `start` to `end`.
    fn visit(&mut self, item: &Item, start: Time, end: Time) {
        if !item.style.visible || item.style.when.as_ref().is_some_and(|when| !when.holds_at(self.wall)) {
            return;
        }
        for timing in item.animations.iter().map(|animation| animation.timing) {
            let moment =
                |sample| start + timing.start + timing.delay + Time(timing.duration.0 / SAMPLES_PER_RUN * sample);
            self.in_animations.extend((0..SAMPLES_PER_RUN).map(moment).filter(|&moment| moment < end));
        }
        item.contents().iter().for_each(|child| self.visit(child, start, end));
        if let Some(pages) = item.style.layout.as_ref().and_then(|layout| layout.pages.as_ref()) {
            // How many there are is known only once they are laid out.
            let change = pages.transition.within(Time(pages.duration.0 / 2)).length;
            let turns = (1..=item.children.len().min(MOST_PAGES) as i64).map(|page| start + pages.duration * page);
            self.turns.extend(turns.filter(|&turn| turn < end).map(|turn| (turn, change)));
        }
        let (entries, mut turn) = (playlist(item).map(|list| list.first_pass(self.wall)).unwrap_or_default(), start);
        // A pass ends with the transition back to the first entry.
        for (index, entry) in entries.iter().chain(entries.first()).enumerate() {
            if turn >= end {
                break;
            }
            self.turns.push((turn, entry.transition.within(entry.duration).length));
            if index < entries.len() {
                self.visit(&entry.item, turn, end.min(turn + entry.duration));
            }
            turn = turn + entry.duration;
        }
    }
}
