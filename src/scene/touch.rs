//! Takes a scene's input, and gives it to the items that it is meant for.
//!
//! `hit` finds the items under a point. `fingers` decides what each finger is doing to which of them, from its `stroke`.
//! Keys go to `typing`, and a mouse has a `cursor`.

mod cursor;
mod fingers;
mod hit;
mod keyboard;
mod stroke;
mod typing;

use glam::BVec2;

pub use keyboard::Keyboard;

use super::{Context, Detail, ItemId, ItemKind, Message, Scene, Signal, Trigger};
use crate::input::{Event, Phase};
use crate::units::{Time, Vec2};
use cursor::Cursor;
use fingers::Finger;
use typing::Focus;

/// The finger that a mouse's button is.
const MOUSE: u64 = u64::MAX;
/// In short sides of the design: for one count of a mouse, and for one notch of its wheel.
const MOUSE_GAIN: f32 = 1.5 / 1080.0;
const NOTCH: f32 = 0.15;
/// Whoever runs the scene hears at most this often that somebody is moving a finger.
const PRESENCE_PERIOD: Time = Time::from_millis(250);

/// Which fingers an item's kind wants for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grip {
    /// One that moves along these of its axes.
    pub drags: BVec2,
    /// Two together.
    pub pinches: bool,
    /// One that only taps. If nothing around the item can be dragged, it gets any finger as soon as that lands.
    pub taps: bool,
    /// Any finger as soon as it lands, to stop the item. That presses nothing inside it.
    pub is_moving: bool,
}

/// What a finger does to an item that has a [`Grip`] on it, in the item's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// It takes hold there.
    Land(Vec2),
    /// It has moved to the first, by the second.
    Drag(Vec2, Vec2),
    /// Two fingers have parted by that factor, about that point.
    Pinch(Vec2, f32),
    /// It lets go, at that speed a second.
    Lift(Vec2),
    /// A mouse's wheel has turned there, by as much as that distance.
    Wheel(Vec2, f32),
}

/// What visitors are doing to a scene.
#[derive(Default)]
pub(super) struct Visitors {
    fingers: Vec<Finger>,
    focus: Option<Focus>,
    cursor: Cursor,
    signals: Vec<Signal>,
    /// When presence may next be signalled for a mere movement.
    quiet_until: Time,
    /// Whether a knob has been turned that the render thread has yet to hear of.
    pub(super) has_turned: bool,
    pub(super) settles_at: Time,
    /// See [`Context::signal_at`].
    pub(super) stops: Vec<Time>,
}

impl Scene {
    /// A point of the panel as a point of the design, both in fractions of the whole.
    pub fn locate(&self, on_panel: Vec2) -> Vec2 {
        self.root_setting.to_screen.inverse().point(on_panel * self.panel.size.as_vec2()) / self.root_setting.parent
    }

    /// Takes in what happened at `time`. Positions have been [located](Scene::locate). Returns whether the scene
    /// has something to show for it.
    pub fn input(&mut self, event: &Event, time: Time) -> bool {
        self.moment.now = self.moment.now.max(time);
        self.mind_fingers(time);
        let is_movement =
            matches!(event, Event::Contact { phase: Phase::Move, .. } | Event::Hover(_) | Event::Motion(_));
        if !is_movement || time >= self.visitors.quiet_until {
            self.visitors.quiet_until = time + PRESENCE_PERIOD;
            self.signal(time, None, Detail::None);
        }
        let (design, pointer) = (self.root_setting.parent, self.pointer());
        match *event {
            Event::Contact { id, phase, at } => {
                self.hide_cursor();
                self.contact(id, phase, at * design, time);
            }
            Event::Hover(at) => self.move_cursor(at * design, time),
            Event::Motion(by) => {
                self.move_cursor(pointer + by * MOUSE_GAIN * design.min_element(), time);
                self.contact(MOUSE, Phase::Move, self.pointer(), time);
            }
            Event::Click(phase) => self.contact(MOUSE, phase, pointer, time),
            Event::Wheel(notches) => {
                self.turn_wheel(pointer, notches.element_sum() * NOTCH * design.min_element(), time)
            }
            Event::Key(ref key) => self.press_key(key, time),
            Event::Scan(ref text) => self.scan(text, time),
        }
        self.visitors.has_turned || self.roots().any(|root| self.slots[root].changed_below)
    }

    /// When all that is changing in answer to a visitor is where it will stay.
    pub fn settles_at(&self) -> Time {
        self.visitors.settles_at
    }

    /// When an item will next signal by itself.
    pub fn next_signal(&self) -> Time {
        self.visitors.stops.iter().copied().filter(|&stop| stop > self.moment.now).min().unwrap_or(Time::NEVER)
    }

    /// What has happened since the last call, in order.
    pub fn take_signals(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.visitors.signals)
    }

    /// Whether a knob has been turned since the last call. That changes the picture, and not the graph.
    pub fn take_turned(&mut self) -> bool {
        std::mem::take(&mut self.visitors.has_turned)
    }

    /// Does what is due before the items are painted.
    pub(super) fn mind_visitors(&mut self) {
        self.mind_fingers(self.moment.now);
        self.mind_cursor();
    }

    pub(super) fn visitors_wake(&self) -> Time {
        self.visitors.fingers.iter().map(Finger::wake).fold(self.visitors.cursor.wake(), Time::min)
    }

    pub(super) fn signal(&mut self, time: Time, message: Option<Message>, detail: Detail) {
        self.visitors.signals.push(Signal { time, message, detail });
    }

    /// Signals the item's message for `trigger`, if it has one.
    pub(super) fn fire(&mut self, id: ItemId, trigger: Trigger, detail: Detail, time: Time) {
        let Some(message) = self.handler(id, trigger).cloned() else { return };
        match message.get() {
            Some(cap) => self.press_cap(cap, time),
            None => self.signal(time, Some(message), detail),
        }
    }

    /// Lets an item's kind do something, and paints the item again if that returns true. Returns the same.
    pub(super) fn consult(&mut self, id: ItemId, action: impl FnOnce(&dyn ItemKind, &mut Context<'_>) -> bool) -> bool {
        let Some((kind, inside)) = self.slots.get(id).and_then(|slot| Some((slot.kind.clone(), slot.inside?))) else {
            return false;
        };
        let mut context = Context { scene: self, id, scale: inside.scale, leases: Vec::new(), wake: Time::NEVER };
        action(&*kind, &mut context).then(|| self.mark(id)).is_some()
    }

    fn handler(&self, id: ItemId, trigger: Trigger) -> Option<&Message> {
        self.slots.get(id).filter(|slot| slot.setting.is_some())?.style.interaction.as_ref()?.handler(trigger)
    }

    fn grip(&mut self, id: ItemId) -> Grip {
        let mut grip = Grip::default();
        self.consult(id, |kind, context| {
            grip = kind.grip(context);
            false
        });
        grip
    }

    fn pass_on(&mut self, id: ItemId, touch: Touch) {
        self.consult(id, |kind, context| kind.touch(context, touch));
    }

    fn turn_wheel(&mut self, at: Vec2, distance: f32, time: Time) {
        for link in self.hit(at, time) {
            let grip = self.grip(link.item);
            if grip.pinches || grip.drags.any() && !grip.taps {
                return self.pass_on(link.item, Touch::Wheel(link.to_own.point(at), distance * link.to_own.scale()));
            }
        }
    }
}
