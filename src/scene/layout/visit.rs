//! Paints a container's children in their places, and holds the picture back until all are there.

use crate::scene::update::Setting;
use crate::scene::{ItemId, Scene, Unready};
use crate::units::Time;

/// The picture waits at most this long for an item to be painted in its new place.
const LONGEST_WAIT: Time = Time::from_millis(500);

impl Scene {
    /// Whether some items of a layout have moved and others have yet to. The last picture should stay up.
    pub fn is_rearranging(&self) -> bool {
        self.end_of_wait() != Time::NEVER
    }

    pub(in crate::scene) fn end_of_wait(&self) -> Time {
        let ends = self.laggards.values().filter(|&&end| end > self.moment.now && self.library.is_busy());
        ends.min().copied().unwrap_or(Time::NEVER)
    }

    /// After an item has been painted, or has found that it must wait.
    pub(in crate::scene) fn note_lag(&mut self, id: ItemId, is_loading: bool) {
        let (slot, now) = (&self.slots[id], self.moment.now);
        let is_shown = slot.setting.is_some_and(|setting| setting.start <= now);
        let is_aside = || std::iter::successors(Some(slot), |it| Some(&self.slots[it.parent?])).any(|it| it.is_aside);
        if is_loading && is_shown && (slot.member.is_some() || slot.resized_at == self.paced) && !is_aside() {
            self.laggards.entry(id).or_insert(now + LONGEST_WAIT);
        } else if !self.laggards.is_empty() {
            self.laggards.remove(&id);
        }
    }

    /// Visits the children of a container, which gives them `inside`. While it `is_loading`, its flow stays as it was.
    pub(in crate::scene) fn visit_flow(
        &mut self,
        id: ItemId,
        inside: Setting,
        is_loading: bool,
    ) -> Result<(), Unready> {
        let member = self.member(id);
        let (listed, arranged) = (member.children.clone(), member.arranged.clone());
        let (mut listed, mut status) = (listed.into_iter().enumerate().peekable(), Ok(()));
        let inside = Setting { backdrop: None, ..inside };
        for index in 0..self.slots[id].children.len() {
            let child = self.slots[id].children[index];
            let in_flow = self.slots[child].style.anchor.is_none();
            if in_flow && is_loading {
                continue;
            }
            let position = listed.next_if(|&(_, other)| other == child).map(|(position, _)| position);
            if in_flow && self.attend(child).is_some() != position.is_some() {
                // It has come or gone since the layout was done, as a fallback may.
                self.mark(child);
                continue;
            }
            let setting = match (position, &arranged) {
                (None, _) => inside,
                (Some(position), Some((own, places))) => {
                    Setting { place: Some(places[position].1), parent: own.size, ..inside }
                }
                // Its page sees to it.
                (Some(_), None) => continue,
            };
            if self.visit(child, setting) == Err(Unready::Loading) {
                status = Err(Unready::Loading);
            }
        }
        status
    }
}
