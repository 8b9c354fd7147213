//! `animate`.

use placard::motion::{Bezier, Easing, Property, Repeat, StepPosition, Timing};
use placard::scene::Animation;
use placard::scene::Target::{self, Number, Own, Percent};
use placard::units::{Color, Time};

use crate::{item, seconds};

fn animation(keys: &str) -> Animation {
    item(&format!("{{ type: rect, animate: [{{ {keys} }}] }}")).animations.remove(0)
}

fn values(keys: &str) -> Vec<(f32, Target)> {
    let keyframes = animation(&format!("duration: 1s, {keys}")).keyframes;
    keyframes.iter().map(|keyframe| (keyframe.at, keyframe.value)).collect()
}

#[test]
fn timing() {
    assert_eq!(animation("property: x, to: 1, duration: 2").timing, Timing::once(seconds(2.0)));
    assert_eq!(animation("property: x, to: 1, duration: 2, repeat: forever").timing, Timing::forever(seconds(2.0)));
    let full =
        animation("property: x, to: 1, duration: 500ms, delay: -250ms, repeat: 2.5, direction: alternate, every: 1m");
    let expected = Timing {
        start: Time::ZERO,
        delay: seconds(-0.25),
        duration: seconds(0.5),
        repeat: Repeat::Count(2.5),
        alternate: true,
        every: Some(seconds(60.0)),
    };
    assert_eq!(full.timing, expected);
}

#[test]
fn properties() {
    for (name, property) in [
        ("x", Property::X),
        ("y", Property::Y),
        ("rotation", Property::Rotation),
        ("scale", Property::Scale),
        ("opacity", Property::Opacity),
    ] {
        assert_eq!(animation(&format!("property: {name}, to: 1, duration: 1")).property, property);
    }
    let qr = item("{ type: qr, text: a, animate: [{ property: reveal, from: 0, duration: 1 }] }");
    assert_eq!(qr.animations[0].property, Property::Parameter);
}

#[test]
fn a_missing_end_is_the_items_own_value() {
    assert_eq!(values("property: x, to: 50%"), [(0.0, Own), (1.0, Percent(50.0))]);
    assert_eq!(values("property: opacity, from: 50%"), [(0.0, Number(0.5)), (1.0, Own)]);
    assert_eq!(values("property: color, to: black"), [(0.0, Own), (1.0, Target::Color(Color::BLACK))]);
    assert_eq!(values("property: y, keyframes: [7]"), [(0.0, Own), (1.0, Number(7.0))]);
    assert_eq!(
        values("property: y, keyframes: [{ at: 25%, value: 7 }]"),
        [(0.0, Own), (0.25, Number(7.0)), (1.0, Own)]
    );
}

#[test]
fn keyframes_without_a_place_are_spaced_evenly() {
    let places = |keys: &str| values(&format!("property: x, {keys}")).iter().map(|(at, _)| *at).collect::<Vec<_>>();
    assert_eq!(
        values("property: x, keyframes: [1, 2, 3]"),
        [(0.0, Number(1.0)), (0.5, Number(2.0)), (1.0, Number(3.0))]
    );
    assert_eq!(values("property: x, from: 1, keyframes: [2, 3]"), values("property: x, keyframes: [1, 2, 3]"));
    assert_eq!(places("keyframes: [1, 2, { at: 0.25, value: 3 }, 4, 5, 6]"), [0.0, 0.125, 0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn a_keyframes_easing_holds_until_the_next() {
    let keys = "property: x, duration: 1, easing: ease-in, keyframes: [{ at: 0.5, value: 1, easing: linear }, 2, 3]";
    let easings: Vec<_> = animation(keys).keyframes.iter().map(|keyframe| keyframe.easing).collect();
    assert_eq!(easings[..3], [Easing::EASE_IN, Easing::Linear, Easing::EASE_IN]);
}

#[test]
fn easings() {
    for (css, expected) in [
        ("linear", Easing::Linear),
        ("ease", Easing::EASE),
        ("ease-out", Easing::EASE_OUT),
        ("ease-in-out", Easing::EASE_IN_OUT),
        ("cubic-bezier(.25,-0.5, 0.75 , 1.5)", Easing::Bezier(Bezier([0.25, -0.5, 0.75, 1.5]))),
        ("step-start", Easing::Steps(1, StepPosition::Start)),
        ("step-end", Easing::Steps(1, StepPosition::End)),
        ("steps(4)", Easing::Steps(4, StepPosition::End)),
        ("steps(4, start)", Easing::Steps(4, StepPosition::Start)),
        ("steps(4, end)", Easing::Steps(4, StepPosition::End)),
        ("steps(4, jump-start)", Easing::Steps(4, StepPosition::Start)),
        ("steps(4, jump-end)", Easing::Steps(4, StepPosition::End)),
        ("steps(4, jump-none)", Easing::Steps(4, StepPosition::None)),
        ("STEPS(4, jump-both)", Easing::Steps(4, StepPosition::Both)),
    ] {
        let found = animation(&format!("property: x, to: 1, duration: 1, easing: '{css}'")).keyframes[0].easing;
        assert_eq!(found, expected, "{css}");
    }
}
