//! The keys that an entry takes from the playlists around it, unless it has its own.

use crate::document::{Fault, Field, Fields, Stray};
use crate::motion::Easing;
use crate::scene::Item;
use crate::scene::items::{Effect, Entry, Transition};
use crate::show::value;
use crate::units::{Time, Vec2};

const DEFAULT_DURATION: Time = Time::from_millis(10_000);
const SHORTEST_DURATION: Time = Time::from_millis(10);
const DEFAULT_TRANSITION: Transition = Transition::fade(Time::from_millis(1000));
/// Somebody is waiting for it.
const PAGE_TRANSITION: Transition = Transition::fade(Time::from_millis(250));
const DEFAULT_DEPTH: f32 = 0.15;

/// None is a cut.
const EFFECTS: &[(&str, Option<Effect>)] = &[
    ("fade", Some(Effect::Fade)),
    ("slide", Some(Effect::Slide(Vec2::NEG_X))),
    ("push", Some(Effect::Push(Vec2::NEG_X))),
    ("wipe", Some(Effect::Wipe(Vec2::NEG_X))),
    ("zoom", Some(Effect::ZoomIn)),
    ("none", None),
];
const WAYS: &[(&str, Vec2)] = &[("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::NEG_Y), ("down", Vec2::Y)];

/// How long an entry stays, how it comes in, and how it moves meanwhile.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    duration: Time,
    /// It outlasts a cut, as an entry further in may ask for a transition and leave its length open.
    transition: Transition,
    cuts: bool,
    pans: bool,
    depth: f32,
    pub(super) shuffles: bool,
}

impl Default for Pace {
    fn default() -> Self {
        let (duration, transition, depth) = (DEFAULT_DURATION, DEFAULT_TRANSITION, DEFAULT_DEPTH);
        Self { duration, transition, cuts: false, pans: false, depth, shuffles: false }
    }
}

impl Pace {
    pub(super) fn overridden(self, fields: &mut Fields) -> Self {
        let pans = fields.parse("pan_zoom", value::boolean).unwrap_or(self.pans);
        let depth = fields.parse("pan_zoom_depth", value::fraction).unwrap_or(self.depth);
        Self { pans, depth, ..self.retimed(fields) }
    }

    /// With only the keys that the pages of a list have too.
    pub(super) fn retimed(mut self, fields: &mut Fields) -> Self {
        self.duration = fields.parse("duration", value::period).unwrap_or(self.duration);
        self.changing(fields.get("transition"))
    }

    /// That of pages which a visitor turns.
    pub(super) fn brisk() -> Self {
        Self { transition: PAGE_TRANSITION, ..Self::default() }
    }

    pub(super) fn changing(mut self, transition: Option<Field>) -> Self {
        transition.into_iter().for_each(|transition| self.set_transition(transition));
        self
    }

    /// With the key that only a playlist or a folder has.
    pub(super) fn of_list(self, fields: &mut Fields) -> Self {
        Self { shuffles: fields.parse("shuffle", value::boolean).unwrap_or(self.shuffles), ..self }
    }

    /// For a video of that `length`.
    pub(super) fn lasting(self, length: Time) -> Self {
        Self { duration: length.max(SHORTEST_DURATION), ..self }
    }

    pub(super) fn turn(self) -> (Time, Transition) {
        (self.duration, if self.cuts { Transition::CUT } else { self.transition.within(self.duration) })
    }

    pub(super) fn entry(self, item: Item) -> Entry {
        let (duration, transition) = self.turn();
        Entry { item, duration, transition, pan_zoom: self.pans.then_some(self.depth) }
    }

    fn set_transition(&mut self, field: Field) {
        if !field.is_mapping() {
            self.set_effect(field);
        } else if let Some(mut fields) = field.fields("a transition", "{ type: fade, duration: 1s }") {
            self.cuts = false;
            let is_refused = fields.get("type").is_some_and(|named| self.set_effect(named).is_none());
            let Transition { effect, length, easing } = self.transition;
            let direction = fields.get("direction").filter(|_| !is_refused && !self.cuts);
            self.transition = Transition {
                effect: direction.and_then(|field| field.parse(|text| directed(effect, text))).unwrap_or(effect),
                length: fields.parse("duration", value::duration).unwrap_or(length),
                easing: fields.parse("easing", value::easing).unwrap_or(easing),
            };
            // The keys of a type that was refused cannot be judged.
            fields.finish_with(|_| if is_refused { Stray::Allowed } else { Stray::Unknown });
        }
    }

    /// A type brings its own direction and easing.
    fn set_effect(&mut self, named: Field) -> Option<()> {
        let effect = named.parse(|text| match text {
            "shader" => Err(Fault::unsupported("`shader` transitions")),
            _ => value::keyword(text, "transition", EFFECTS),
        })?;
        self.cuts = effect.is_none();
        if let Some(effect) = effect {
            let easing = if effect == Effect::Fade { Easing::Linear } else { Easing::EASE_IN_OUT };
            self.transition = Transition { effect, easing, ..self.transition };
        }
        Some(())
    }
}

fn directed(effect: Effect, text: &str) -> Result<Effect, Fault> {
    let way = || value::keyword(text, "direction", WAYS);
    match effect {
        Effect::Slide(_) => way().map(Effect::Slide),
        Effect::Push(_) => way().map(Effect::Push),
        Effect::Wipe(_) => way().map(Effect::Wipe),
        Effect::ZoomIn | Effect::ZoomOut => {
            value::keyword(text, "direction of a zoom", &[("in", Effect::ZoomIn), ("out", Effect::ZoomOut)])
        }
        Effect::Fade => {
            Err(Fault::new("a fade has no `direction`", "remove it, or add `type: slide`, `push`, `wipe` or `zoom`"))
        }
    }
}
