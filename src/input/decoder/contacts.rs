//! Compares what is touching now with what was. Every contact begins and ends here, whatever the protocol.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Out;
use crate::input::{Event, Phase};
use crate::units::{Time, Vec2};

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// Something on the surface in one report.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// The same in every report for as long as it stays, and different from the others'.
    pub(super) track: u64,
    pub(super) at: Vec2,
    pub(super) is_palm: bool,
}

impl Touch {
    /// On a surface that feels only one.
    pub(super) fn only(at: Vec2) -> Self {
        Self { track: 0, at, is_palm: false }
    }
}

struct Contact {
    track: u64,
    /// None while it is being ignored.
    id: Option<u64>,
    at: Vec2,
}

impl Contact {
    fn tell(&self, phase: Phase, time: Time, out: &mut Out) {
        if let Some(id) = self.id {
            out.push_at(time, Event::Contact { id, phase, at: self.at });
        }
    }

    fn end(&mut self, phase: Phase, time: Time, out: &mut Out) {
        self.tell(phase, time, out);
        self.id = None;
    }
}

#[derive(Default)]
pub(super) struct Contacts(Vec<Contact>);

impl Contacts {
    /// `touches` is all that is on the surface.
    pub(super) fn update(&mut self, touches: &[Touch], out: &mut Out) {
        let now = out.now;
        for mut gone in self.0.extract_if(.., |contact| touches.iter().all(|touch| touch.track != contact.track)) {
            gone.end(Phase::Up, now, out);
        }
        for &Touch { track, at, is_palm } in touches {
            match self.0.iter_mut().find(|contact| contact.track == track) {
                Some(contact) if is_palm => contact.end(Phase::Cancel, now, out),
                Some(contact) if contact.at == at => {}
                Some(contact) => {
                    contact.at = at;
                    contact.tell(Phase::Move, now, out);
                }
                None => {
                    let contact =
                        Contact { track, id: (!is_palm).then(|| NEXT_ID.fetch_add(1, Ordering::Relaxed)), at };
                    contact.tell(Phase::Down, now, out);
                    self.0.push(contact);
                }
            }
        }
    }

    /// Ends them all, where they last were.
    pub(super) fn end(&mut self, phase: Phase, time: Time, out: &mut Out) {
        self.0.drain(..).for_each(|mut contact| contact.end(phase, time, out));
    }

    /// Those of `touches` that are new will give no events.
    pub(super) fn ignore(&mut self, touches: impl IntoIterator<Item = Touch>) {
        for Touch { track, at, .. } in touches {
            if self.0.iter().all(|contact| contact.track != track) {
                self.0.push(Contact { track, id: None, at });
            }
        }
    }

    /// Where the oldest is.
    pub(super) fn first(&self) -> Option<Vec2> {
        self.0.first().map(|contact| contact.at)
    }
}
