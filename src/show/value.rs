//! Parsers for the values of a show. They know nothing of YAML.

mod color;
mod easing;
mod gradient;
mod layout;
mod number;
mod shadow;
pub(super) mod text;

pub(super) use color::color;
pub(super) use easing::easing;
pub(super) use gradient::gradient;
pub(super) use layout::{MAX_TRACKS, aspect_ratio, content_alignment, count, flow, item_alignment, or_auto, tracks};
pub(super) use number::{
    angle, duration, extent, fraction, length, offset, period, scale, signed_duration, signed_extent, units,
};
pub(super) use shadow::{SHADOW_COLOR, box_shadows};

use crate::document::Fault;
pub(super) use crate::document::number;
pub(super) use crate::document::value::{boolean, is_not, keyword, time_zone};
use crate::media::Fit;
use crate::motion::Repeat;
use crate::scene::Anchor;
use crate::units::Vec2;

pub(super) fn anchor(text: &str) -> Result<Anchor, Fault> {
    const ANCHORS: &[(&str, [f32; 2])] = &[
        ("top-left", [0.0, 0.0]),
        ("top", [0.5, 0.0]),
        ("top-right", [1.0, 0.0]),
        ("left", [0.0, 0.5]),
        ("center", [0.5, 0.5]),
        ("right", [1.0, 0.5]),
        ("bottom-left", [0.0, 1.0]),
        ("bottom", [0.5, 1.0]),
        ("bottom-right", [1.0, 1.0]),
    ];
    keyword(text, "anchor", ANCHORS).map(|point| Anchor(Vec2::from(point)))
}

pub(super) fn fit(text: &str) -> Result<Fit, Fault> {
    keyword(text, "fit", &[("contain", Fit::Contain), ("cover", Fit::Cover), ("fill", Fit::Fill)])
}

pub(super) fn repeat(text: &str) -> Result<Repeat, Fault> {
    if text.eq_ignore_ascii_case("forever") {
        return Ok(Repeat::Forever);
    }
    let help = Some("write a count above 0, or `forever`".to_owned());
    number(text, 0.001..=1e9).map(Repeat::Count).map_err(|fault| fault.prefer(help))
}

/// Gives the places that are missing, as CSS does: 0 for the first, 1 for the last, and even steps between the known.
pub(super) fn spread(places: &[Option<f32>]) -> Vec<f32> {
    let mut spread = Vec::with_capacity(places.len());
    for (index, place) in places.iter().enumerate() {
        let end = if index + 1 == places.len() { Some(1.0) } else { (index == 0).then_some(0.0) };
        let Some(place) = place.or(end) else { continue };
        let from = spread.last().copied().unwrap_or(place);
        let (place, steps) = (place.max(from), index + 1 - spread.len());
        spread.extend((1..steps).map(|step| from + (place - from) * step as f32 / steps as f32));
        spread.push(place);
    }
    spread
}

/// The name and the arguments of a CSS function.
fn function(text: &str) -> Option<(&str, Vec<&str>)> {
    let (name, arguments) = text.strip_suffix(')')?.split_once('(')?;
    Some((name.trim_end(), split_outside_parentheses(arguments, |character| character == ',')))
}

fn split_outside_parentheses(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && separates(character)
    });
    parts.map(str::trim).collect()
}

/// The parts of a CSS value that has spaces between them.
pub(super) fn words(text: &str) -> Vec<&str> {
    split_outside_parentheses(text, char::is_whitespace).into_iter().filter(|word| !word.is_empty()).collect()
}
