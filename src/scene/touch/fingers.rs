//! Decides what each finger is doing, and to which item.
//!
//! A finger starts out pressing the innermost item under it that takes taps. Once it has moved, the innermost that
//! takes a movement that way gets it, and nothing is pressed. An item is held by one finger, or by two that pinch it.
//! Fingers on different items have nothing to do with each other.

use super::hit::Link;
use super::stroke::Stroke;
use super::{Grip, Touch};
use crate::input::Phase;
use crate::scene::{Detail, Direction, ItemId, Scene, Trigger};
use crate::units::{Time, Vec2};

/// In short sides of the design. A finger that has gone further drags, if anything can be dragged that way.
const DRAG_SLOP: f32 = 0.015;
/// Otherwise it may stray this far, and still tap.
const TAP_SLOP: f32 = 0.04;
/// A swipe goes this far, or is this fast a second.
const SWIPE_LENGTH: f32 = 0.1;
const SWIPE_SPEED: f32 = 0.4;
const LONG_PRESS: Time = Time::from_millis(500);
/// Inside what can be dragged the pressed look waits this long, so that a drag does not begin with a flash.
const HESITATION: Time = Time::from_millis(70);
/// More than any panel tells apart.
const MOST_FINGERS: usize = 64;

pub(super) struct Finger {
    id: u64,
    stroke: Stroke,
    /// From the inside out.
    chain: Vec<Link>,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    /// It may yet do anything.
    Undecided(Option<Press>),
    /// The item's kind has it.
    Grips(Link),
    Drags(Link),
    Swipes(Link),
    /// Together with one other.
    Pinches(Link),
    /// It has pressed for long, and is still there.
    Rests(Link),
    /// It has tapped, and lifted before its pressed look was seen. That shows until then.
    Flashes(ItemId, Time),
    Spent,
}

#[derive(Clone, Copy)]
struct Press {
    link: Link,
    /// Both are never once they have passed.
    shows_at: Time,
    is_long_at: Time,
}

impl Finger {
    pub(super) fn wake(&self) -> Time {
        match self.role {
            Role::Undecided(Some(press)) => press.shows_at.min(press.is_long_at),
            Role::Flashes(_, until) => until,
            _ => Time::NEVER,
        }
    }

    fn is_down(&self) -> bool {
        !matches!(self.role, Role::Flashes(..))
    }

    fn held(&self) -> Option<ItemId> {
        match self.role {
            Role::Grips(link) | Role::Drags(link) | Role::Swipes(link) | Role::Pinches(link) | Role::Rests(link) => {
                Some(link.item)
            }
            _ => None,
        }
    }

    fn looks_pressed(&self) -> Option<ItemId> {
        match self.role {
            Role::Undecided(Some(Press { link, shows_at: Time::NEVER, .. })) => Some(link.item),
            Role::Flashes(item, _) => Some(item),
            _ => None,
        }
    }
}

impl Scene {
    /// How many fingers are on the screen.
    pub fn fingers_down(&self) -> usize {
        self.visitors.fingers.iter().filter(|finger| finger.is_down()).count()
    }

    pub(in crate::scene) fn is_pressed(&self, item: ItemId) -> bool {
        self.visitors.fingers.iter().any(|finger| finger.looks_pressed() == Some(item))
    }

    pub(super) fn contact(&mut self, id: u64, phase: Phase, at: Vec2, time: Time) {
        let known = self.visitors.fingers.iter().position(|finger| finger.id == id && finger.is_down());
        match (phase, known) {
            (Phase::Down, None) if self.visitors.fingers.len() < MOST_FINGERS => self.land(id, at, time),
            (Phase::Move, Some(index)) => self.slide(index, at, time),
            (Phase::Up | Phase::Cancel, Some(index)) => self.lift(index, phase == Phase::Up, time),
            _ => {}
        }
    }

    /// Does what has come due by `time` for fingers that rest.
    pub(super) fn mind_fingers(&mut self, time: Time) {
        for index in (0..self.visitors.fingers.len()).rev() {
            let Finger { role, ref stroke, .. } = self.visitors.fingers[index];
            match role {
                Role::Undecided(Some(Press { link, is_long_at, .. })) if is_long_at <= time => {
                    self.fire(link.item, Trigger::LongPress, Detail::At(link.to_own.point(stroke.start)), is_long_at);
                    self.cast(index, Role::Rests(link));
                }
                Role::Undecided(Some(press)) if press.shows_at <= time => {
                    self.cast(index, Role::Undecided(Some(Press { shows_at: Time::NEVER, ..press })));
                }
                Role::Flashes(item, until) if until <= time => {
                    self.visitors.fingers.remove(index);
                    self.mark(item);
                }
                _ => {}
            }
        }
    }

    fn cast(&mut self, index: usize, role: Role) {
        let finger = &mut self.visitors.fingers[index];
        let before = finger.looks_pressed();
        finger.role = role;
        let after = finger.looks_pressed();
        before.into_iter().chain(after).filter(|_| before != after).for_each(|item| self.mark(item));
    }

    fn is_held(&self, item: ItemId) -> bool {
        self.visitors.fingers.iter().any(|finger| finger.held() == Some(item))
    }

    fn land(&mut self, id: u64, at: Vec2, time: Time) {
        let (chain, index) = (self.hit(at, time), self.visitors.fingers.len());
        let grips: Vec<(Link, Grip)> = chain.iter().map(|&link| (link, self.grip(link.item))).collect();
        self.visitors.fingers.push(Finger { id, stroke: Stroke::new(at, time), chain, role: Role::Spent });
        if grips.iter().any(|&(link, grip)| self.join_pinch(index, link, grip)) {
            return;
        }
        if grips.iter().any(|(link, _)| self.is_held(link.item)) {
            return self.cast(index, Role::Undecided(None));
        }
        if let Some(&(link, _)) = grips.iter().find(|(_, grip)| grip.is_moving) {
            return self.take_hold(index, link, at);
        }
        let Some(place) = grips.iter().position(|&(link, grip)| grip.taps || self.takes_presses(link.item)) else {
            return self.cast(index, Role::Undecided(None));
        };
        let ((link, grip), may_drag) = (grips[place], grips[place + 1..].iter().any(|(_, grip)| grip.drags.any()));
        if grip.taps && !may_drag {
            return self.take_hold(index, link, at);
        }
        let presses_it = |it: &Finger| matches!(it.role, Role::Undecided(Some(press)) if press.link.item == link.item);
        let press = Press {
            link,
            shows_at: if may_drag { time + HESITATION } else { Time::NEVER },
            is_long_at: self.handler(link.item, Trigger::LongPress).map_or(Time::NEVER, |_| time + LONG_PRESS),
        };
        self.cast(index, Role::Undecided(Some(press).filter(|_| !self.visitors.fingers.iter().any(presses_it))));
    }

    fn takes_presses(&self, item: ItemId) -> bool {
        self.slots[item].kind.keyboard().is_some()
            || [Trigger::Tap, Trigger::LongPress].into_iter().any(|trigger| self.handler(item, trigger).is_some())
    }

    /// Pairs a finger that has just landed with one that is on the same item, if that can be pinched.
    fn join_pinch(&mut self, index: usize, link: Link, grip: Grip) -> bool {
        let is_free = |finger: &Finger| match finger.role {
            Role::Undecided(_) => finger.chain.iter().any(|other| other.item == link.item),
            _ => finger.held() == Some(link.item),
        };
        let fingers = &self.visitors.fingers;
        let is_taken = fingers.iter().any(|it| matches!(it.role, Role::Pinches(other) if other.item == link.item));
        let can_pinch = !is_taken && (grip.pinches || self.handler(link.item, Trigger::Pinch).is_some());
        let Some(other) = fingers.iter().position(is_free).filter(|_| can_pinch) else { return false };
        self.pass_on(link.item, Touch::Land(link.to_own.point(fingers[index].stroke.start)));
        [other, index].into_iter().for_each(|finger| self.cast(finger, Role::Pinches(link)));
        true
    }

    fn take_hold(&mut self, index: usize, link: Link, at: Vec2) {
        self.cast(index, Role::Grips(link));
        self.pass_on(link.item, Touch::Land(link.to_own.point(at)));
    }

    fn slide(&mut self, index: usize, at: Vec2, time: Time) {
        let finger = &mut self.visitors.fingers[index];
        let mut step = finger.stroke.extend(at, time);
        if let Role::Undecided(press) = finger.role {
            step = self.decide(index, press, step);
        }
        match self.visitors.fingers[index].role {
            Role::Grips(Link { item, to_own, .. }) => {
                self.pass_on(item, Touch::Drag(to_own.point(at), to_own.vector(step)));
            }
            Role::Drags(Link { item, to_own, to_parent }) => {
                self.fire(item, Trigger::Drag, Detail::Drag(to_own.point(at), to_parent.vector(step)), time);
            }
            Role::Pinches(Link { item, to_own, .. }) => {
                let Some(other) = self.partner(index, item) else { return };
                let (other, nearest) = (self.visitors.fingers[other].stroke.at(), DRAG_SLOP * self.short_side());
                let [before, after] = [at - step, at].map(|own| own.distance(other).max(nearest));
                let [was, centre] = [at - step, at].map(|own| to_own.point(own.midpoint(other)));
                // The pinch first, since that may make the room for the drag.
                self.pass_on(item, Touch::Pinch(was, after / before));
                self.pass_on(item, Touch::Drag(centre, centre - was));
                self.fire(item, Trigger::Pinch, Detail::Pinch(centre, after / before), time);
            }
            _ => {}
        }
    }

    /// Gives a finger its role if it has moved enough. Returns the movement that the role has to make up.
    fn decide(&mut self, index: usize, press: Option<Press>, step: Vec2) -> Vec2 {
        let Finger { stroke, chain, .. } = &self.visitors.fingers[index];
        let (at, travel, chain) = (stroke.at(), stroke.travel(), chain.clone());
        let distance = travel.length() / self.short_side();
        for link in chain.into_iter().filter(|_| distance > DRAG_SLOP) {
            let way = link.to_own.vector(travel);
            let role = match self.grip(link.item).drags.test(usize::from(way.y.abs() >= way.x.abs())) {
                true => Role::Grips(link),
                _ if self.handler(link.item, Trigger::Drag).is_some() => Role::Drags(link),
                _ if self.handler(link.item, Trigger::Swipe(Direction::of(way))).is_some() => Role::Swipes(link),
                _ => continue,
            };
            // One that has been waiting for its turn must not make the item jump.
            let is_prompt = (travel - step).length() / self.short_side() <= TAP_SLOP;
            let made_up = if is_prompt { travel } else { step };
            match (role, self.is_held(link.item)) {
                (Role::Grips(_), true) => self.cast(index, Role::Undecided(None)),
                (Role::Grips(_), false) => self.take_hold(index, link, at - made_up),
                (_, true) => self.cast(index, Role::Spent),
                (_, false) => self.cast(index, role),
            }
            return made_up;
        }
        self.cast(index, Role::Undecided(press.filter(|_| distance <= TAP_SLOP)));
        step
    }

    /// With `counts` false the finger was lost, and does nothing more.
    fn lift(&mut self, index: usize, counts: bool, time: Time) {
        let Finger { role, ref stroke, ref chain, id } = self.visitors.fingers[index];
        let (start, travel, speed) = (stroke.start, stroke.travel(), stroke.speed(time) * f32::from(counts));
        let is_still = travel.length() <= TAP_SLOP * self.short_side() && time - stroke.started < LONG_PRESS;
        let (touched, mut next) = (chain.iter().map(|link| link.item).collect::<Vec<_>>(), Role::Spent);
        match role {
            Role::Undecided(Some(Press { link, shows_at, .. })) if counts => {
                self.refocus(&touched);
                self.fire(link.item, Trigger::Tap, Detail::At(link.to_own.point(start)), time);
                if self.grip(link.item).taps {
                    self.pass_on(link.item, Touch::Land(link.to_own.point(start)));
                    self.pass_on(link.item, Touch::Lift(Vec2::ZERO));
                } else if shows_at != Time::NEVER {
                    next = Role::Flashes(link.item, time + HESITATION);
                }
            }
            Role::Undecided(None) if counts && is_still => self.refocus(&touched),
            Role::Grips(link) => self.pass_on(link.item, Touch::Lift(link.to_own.vector(speed))),
            Role::Swipes(link) if counts => {
                let onwards = speed.dot(travel.normalize_or_zero()) / self.short_side();
                let is_far = travel.length() >= SWIPE_LENGTH * self.short_side();
                if onwards >= SWIPE_SPEED || is_far && onwards > -SWIPE_SPEED {
                    let swipe = Trigger::Swipe(Direction::of(link.to_own.vector(travel)));
                    self.fire(link.item, swipe, Detail::At(link.to_own.point(start)), time);
                }
            }
            Role::Pinches(link) => {
                let role = if self.grip(link.item).pinches { Role::Grips(link) } else { Role::Spent };
                self.partner(index, link.item).into_iter().for_each(|other| self.cast(other, role));
                if matches!(role, Role::Spent) {
                    self.pass_on(link.item, Touch::Lift(Vec2::ZERO));
                }
            }
            _ => {}
        }
        self.cast(index, next);
        self.visitors.fingers.retain(|finger| finger.id != id || !finger.is_down());
    }

    fn partner(&self, index: usize, item: ItemId) -> Option<usize> {
        (0..self.visitors.fingers.len())
            .find(|&other| other != index && self.visitors.fingers[other].held() == Some(item))
    }

    fn short_side(&self) -> f32 {
        self.root_setting.parent.min_element()
    }
}
