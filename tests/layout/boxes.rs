//! A scene with no GL, and the boxes of its items.

use placard::board::Quality;
use placard::scene::{Content, Framing, Item, Moment, Panel, Scene};
use placard::units::Time;

use crate::sign::Sign;

/// Left, top, width and height, in the parent's coordinates.
pub(crate) type Area = [f32; 4];

/// Each of its letters is 12 units wide, less a hair.
pub(crate) const MONO: &str = "type: text, font: DejaVu Sans Mono, font_size: 19.93";
/// The height of a line of that: 1901 + 483 of the font's 2048 units.
pub(crate) const LINE: f32 = 23.2;

/// A show of 400 by 200 with these items.
pub(crate) fn sign(items: &str) -> Sign {
    Sign::new(&format!("size: [400, 200]\nitems: [{}]", items.replace('\n', " ")))
}

/// Names its children by their places in `keys`.
pub(crate) fn keyed(mut content: Content, keys: impl IntoIterator<Item = u64>) -> Content {
    content.items[0].children.iter_mut().zip(keys).for_each(|(child, key): (&mut Item, _)| child.key = Some(key));
    content
}

pub(crate) struct Boxes(pub(crate) Scene);

pub(crate) fn moment(seconds: f64) -> Moment {
    let now = Time::from_secs(seconds);
    Moment { now, wall: now.after("2027-06-01T12:00:00Z".parse().unwrap()), live: false }
}

impl Boxes {
    pub(crate) fn new(items: &str) -> Self {
        Self::of(sign(items).content())
    }

    pub(crate) fn of(content: Content) -> Self {
        let (framing, quality) = (Framing::default(), Quality::default());
        let panel =
            Panel { size: [400, 200].into(), framing, max_texture_side: 2048, quality, largest_picture: 1 << 26 };
        Self(Scene::new(content, panel, || {}).unwrap())
    }

    /// Those of all painted items inside the first, in the order in which they are written. Empty ones are all zero.
    pub(crate) fn at(&mut self, seconds: f64) -> Vec<Area> {
        self.0.update(moment(seconds));
        while self.0.wait_for_worker() {
            self.0.update(moment(seconds));
        }
        self.all().split_off(1)
    }

    /// With the first too, as they are now.
    pub(crate) fn all(&self) -> Vec<Area> {
        let area = |line: &str| {
            let Some((size, origin)) = line.split(", ").find_map(|part| part.split_once(" at ")) else {
                return line.ends_with("empty").then_some([0.0; 4]);
            };
            let numbers: Vec<f32> = origin.split(',').chain(size.split('x')).map(|it| it.parse().unwrap()).collect();
            numbers.try_into().ok()
        };
        self.0.to_string().lines().skip(1).filter_map(area).collect()
    }

    pub(crate) fn change(&mut self, items: &str, seconds: f64) {
        self.0.set_content(sign(items).content(), moment(seconds));
    }
}

#[track_caller]
pub(crate) fn assert_areas(got: &[Area], expected: &[Area]) {
    let close = got.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 0.06);
    assert!(close && got.len() == expected.len(), "{got:?} should be {expected:?}");
}

/// The children of a group that fills the show and has these `keys`.
#[track_caller]
pub(crate) fn assert_layout(keys: &str, children: &str, expected: &[[i32; 4]]) {
    let expected: Vec<Area> = expected.iter().map(|area| area.map(|it| it as f32)).collect();
    assert_areas(&Boxes::new(&group(keys, children)).at(0.0), &expected);
}

/// A child that names no type is a rect.
pub(crate) fn group(keys: &str, children: &str) -> String {
    format!("{{ type: group, {keys}, items: [{}] }}", children.replace('<', "{ type: rect, ").replace('>', " }"))
}
