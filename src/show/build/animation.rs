//! The entries of `animate`.

use std::sync::Arc;

use super::Builder;
use crate::document::{Fault, Field, Fields};
use crate::motion::{Easing, Keyframe, Property, Repeat, Timing};
use crate::scene::{Animation, Length, Target};
use crate::show::value;
use crate::units::Time;

/// On one item.
const MAX_ANIMATIONS: usize = 100;
/// In one animation.
const MAX_KEYFRAMES: usize = 1000;
const EXAMPLE: &str = "{ property: opacity, from: 0, to: 1, duration: 1s }";

const PROPERTIES: &[(&str, Property)] = &[
    ("x", Property::X),
    ("y", Property::Y),
    ("rotation", Property::Rotation),
    ("scale", Property::Scale),
    ("opacity", Property::Opacity),
    ("color", Property::Color),
    ("width", Property::Width),
    ("height", Property::Height),
    ("reveal", Property::Parameter),
];

impl<'a> Builder<'a> {
    /// Those that start with the item, and those that have a name and wait for an action.
    pub(super) fn animations(
        &mut self,
        list: Option<Field<'a>>,
        has_color: bool,
        has_reveal: bool,
    ) -> (Vec<Animation>, Vec<(Arc<str>, Animation)>) {
        let Some(list) = list else { return Default::default() };
        let example = "[{ property: x, to: 100, duration: 1s }]";
        let Some(elements) = list.list(example) else { return Default::default() };
        if elements.len() > MAX_ANIMATIONS {
            let message = format!("an item has more than {MAX_ANIMATIONS} animations");
            list.error(Fault::new(message, "join some of them with `keyframes`"));
            return Default::default();
        }
        let (mut own, mut cued) = (Vec::with_capacity(elements.len()), Vec::new());
        for mut fields in elements.filter_map(|element| element.fields("an animation", EXAMPLE)) {
            let name = fields.get_unresolved("name").map(|name| self.name(name).unwrap_or_default());
            let Some(animation) = animation(fields, has_color, has_reveal) else { continue };
            self.reserve(Some(list), 0, animation.keyframes.len());
            match name {
                Some(name) => cued.push((name, animation)),
                None => own.push(animation),
            }
        }
        (own, cued)
    }
}

fn animation(mut fields: Fields, has_color: bool, has_reveal: bool) -> Option<Animation> {
    let named = fields.require("property", "opacity");
    let property = named.and_then(|named| named.parse(|text| property(text, has_color, has_reveal)));
    let easing = fields.parse("easing", value::easing).unwrap_or_default();
    let timing = timing(&mut fields);
    let (from, list) = (fields.get("from"), fields.get("keyframes"));
    let to = if from.is_some() || list.is_some() { fields.get("to") } else { fields.require("to", "1") };
    fields.finish();
    let property = property?;
    let end = |field: Option<Field>| field.map_or(Some(Target::Own), |field| target(field, property));
    let keyframes = match (list, to) {
        (Some(_), Some(to)) => to.fail(Fault::new("an animation has both `to` and `keyframes`", "remove one of them")),
        (Some(list), None) => keyframes(list, from, property, easing),
        (None, _) => end(from)
            .zip(end(to))
            .map(|(from, to)| vec![Keyframe { at: 0.0, value: from, easing }, Keyframe { at: 1.0, value: to, easing }]),
    };
    Some(Animation { property, keyframes: keyframes?, timing: timing? })
}

fn property(text: &str, has_color: bool, has_reveal: bool) -> Result<Property, Fault> {
    match value::keyword(text, "property", PROPERTIES)? {
        Property::Color if !has_color => Err(Fault::new(
            "this item has no plain `color` to animate",
            "only a `text`, a `clock`, a `ticker`, and a `rect` without a gradient have one",
        )),
        Property::Parameter if !has_reveal => {
            Err(Fault::new("only a `qr` has a `reveal` to animate", "animate `opacity` instead"))
        }
        property => Ok(property),
    }
}

fn target(field: Field, property: Property) -> Option<Target> {
    let distance = |length| match length {
        Length::Units(units) => Target::Number(units),
        Length::Percent(percent) => Target::Percent(percent),
    };
    field.parse(|text| match property {
        Property::X | Property::Y => value::offset(text).map(distance),
        Property::Width | Property::Height => value::length(text).map(distance),
        Property::Rotation => value::angle(text).map(Target::Number),
        Property::Scale => value::scale(text).map(Target::Number),
        Property::Opacity | Property::Parameter => value::fraction(text).map(Target::Number),
        Property::Color => value::color(text).map(Target::Color),
    })
}

fn timing(fields: &mut Fields) -> Option<Timing> {
    let repeat = fields.parse("repeat", value::repeat).unwrap_or(Repeat::Count(1.0));
    let repeats = !matches!(repeat, Repeat::Count(..=1.0));
    let parser = if repeats { value::period } else { value::duration };
    let duration = fields.require("duration", "1s").and_then(|duration| duration.parse(parser));
    let delay = fields.parse("delay", value::signed_duration).unwrap_or(Time::ZERO);
    let direction = |text: &str| value::keyword(text, "direction", &[("normal", false), ("alternate", true)]);
    let alternate = fields.parse("direction", direction).unwrap_or(false);
    let every = fields.parse("every", value::period);
    if every.is_some_and(|every| every <= delay) {
        let message = "this animation never runs: `every` starts it over before its `delay` has passed";
        fields.whole.warning(Fault::new(message, "make `every` longer than `delay` and `duration` together"));
    }
    Some(Timing { start: Time::ZERO, delay, duration: duration?, repeat, alternate, every })
}

/// A keyframe whose place may still be open.
struct Loose {
    at: Option<f32>,
    value: Option<Target>,
    easing: Easing,
}

fn keyframes(list: Field, from: Option<Field>, property: Property, easing: Easing) -> Option<Vec<Keyframe<Target>>> {
    let elements = list.list("[0, 100, 50]")?;
    if !(1..=MAX_KEYFRAMES).contains(&elements.len()) {
        let message = format!("an animation needs from 1 to {MAX_KEYFRAMES} keyframes");
        return list.fail(Fault::new(message, "for example `keyframes: [0, 100, 50]`"));
    }
    let mut latest = 0.0;
    let mut loose: Vec<_> = elements.map(|element| keyframe(element, property, easing, &mut latest)).collect();
    if let Some(from) = from {
        if loose[0].at == Some(0.0) {
            return from.fail(Fault::new("an animation has both `from` and a keyframe at 0", "remove one of them"));
        }
        loose.insert(0, Loose { at: Some(0.0), value: target(from, property), easing });
    }
    let places = value::spread(&loose.iter().map(|keyframe| keyframe.at).collect::<Vec<_>>());
    let own = |at| Keyframe { at, value: Target::Own, easing };
    let mut keyframes = Vec::with_capacity(loose.len());
    keyframes.extend((places[0] > 0.0).then(|| own(0.0)));
    for (keyframe, &at) in loose.iter().zip(&places) {
        keyframes.push(Keyframe { at, value: keyframe.value?, easing: keyframe.easing });
    }
    keyframes.extend((places[places.len() - 1] < 1.0).then(|| own(1.0)));
    Some(keyframes)
}

/// `latest` is the last place that was given before this keyframe.
fn keyframe(field: Field, property: Property, easing: Easing, latest: &mut f32) -> Loose {
    let fields = field.is_mapping().then(|| field.fields("a keyframe", "{ at: 50%, value: 1 }")).flatten();
    let Some(mut fields) = fields else { return Loose { at: None, value: target(field, property), easing } };
    let at = fields.parse("at", |text| match value::fraction(text)? {
        at if at < *latest => {
            Err(Fault::new("this keyframe lies before the one above it", "put the keyframes in order"))
        }
        at => Ok(at),
    });
    *latest = at.unwrap_or(*latest);
    let value = fields.require("value", "1").and_then(|value| target(value, property));
    let easing = fields.parse("easing", value::easing).unwrap_or(easing);
    fields.finish();
    Loose { at, value, easing }
}
