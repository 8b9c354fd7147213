//! Chooses the wall clocks at which to start a walk, so that scheduled items are counted whatever the time is now.

use jiff::Timestamp;

use crate::runtime::setup::playlist;
use crate::scene::{Content, Item};
use crate::schedule::When;
use crate::units::Time;

/// Each is a whole walk.
const MOST_OCCASIONS: usize = 12;
const MOST_SCHEDULES: usize = 200;
const YEAR: Time = Time::from_millis(366 * 86_400_000);

/// `now`, and moments of the coming year, so that each schedule holds at one of them and does not at another.
pub(super) fn occasions(content: &Content, now: Timestamp) -> Vec<Timestamp> {
    let (mut schedules, mut walls) = (Vec::new(), vec![now]);
    content.items.iter().for_each(|item| collect(item, &mut schedules));
    // An absence matters less, since it brings on at most a fallback.
    for wanted in [true, false] {
        for when in &schedules {
            if walls.len() < MOST_OCCASIONS && walls.iter().all(|&wall| when.holds_at(wall) != wanted) {
                walls.extend(when.changes(now, Time::ZERO, YEAR).next().map(|change| change.after(now)));
            }
        }
    }
    walls
}

fn collect<'a>(item: &'a Item, schedules: &mut Vec<&'a When>) {
    let list = playlist(item).map(|list| list.programme());
    for when in item.style.when.iter().chain(list.iter().flat_map(|list| list.schedules())) {
        if schedules.len() < MOST_SCHEDULES && !schedules.contains(&when) {
            schedules.push(when);
        }
    }
    let entries = list.into_iter().flat_map(|list| list.entries()).map(|entry| &entry.item);
    entries.chain(item.contents()).for_each(|inner| collect(inner, schedules));
}
