//! CSS gradients.

use super::{angle, color, fraction, function, is_not, keyword, spread, words};
use crate::document::{Fault, quoted};
use crate::scene::items::{Gradient, GradientShape};

const MAX_STOPS: usize = 64;
const DOWNWARDS: f32 = 180.0;
const EXAMPLE: &str = "write, for example, `\"linear-gradient(to right, navy, teal 80%)\"`";

pub(in crate::show) fn gradient(text: &str) -> Result<Gradient, Fault> {
    let lowercase = text.to_ascii_lowercase();
    let (name, arguments) = function(&lowercase).ok_or_else(|| is_not(text, "a gradient", EXAMPLE))?;
    let linear = keyword(name, "gradient", &[("linear-gradient", true), ("radial-gradient", false)])?;
    let (given, default) = match linear {
        true => (direction(arguments[0])?.map(GradientShape::Linear), GradientShape::Linear(DOWNWARDS)),
        false => (is_radial_shape(arguments[0])?.then_some(GradientShape::Radial), GradientShape::Radial),
    };
    let (mut places, mut colors) = (Vec::new(), Vec::new());
    for stop in &arguments[usize::from(given.is_some())..] {
        let words = words(stop);
        let (paint, percentages) = match words.as_slice() {
            [paint, rest @ ..] if rest.len() <= 2 && rest.iter().all(|at| at.ends_with('%') || *at == "0") => {
                (paint, rest)
            }
            _ => return Err(is_not(stop, "a colour stop", "write a colour, then perhaps a percentage: `teal 80%`")),
        };
        for percentage in percentages {
            places.push(Some(fraction(percentage)?));
        }
        places.extend(percentages.is_empty().then_some(None));
        colors.resize(places.len(), color(paint)?);
    }
    if !(2..=MAX_STOPS).contains(&colors.len()) {
        return Err(Fault::new(format!("a gradient needs from 2 to {MAX_STOPS} colours"), EXAMPLE));
    }
    Ok(Gradient { shape: given.unwrap_or(default), stops: spread(&places).into_iter().zip(colors).collect() })
}

/// The angle that a linear gradient's first argument gives, unless that is already a colour.
fn direction(argument: &str) -> Result<Option<f32>, Fault> {
    match argument.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["to", side] => {
            keyword(side, "side", &[("top", 0.0), ("right", 90.0), ("bottom", DOWNWARDS), ("left", 270.0)]).map(Some)
        }
        ["to", ..] => Err(Fault::new(
            format!("a gradient cannot run {}", quoted(argument)),
            "write one side, such as `to right`, or an angle: `135deg` runs down and to the right",
        )),
        _ if argument.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
            angle(argument).map(Some)
        }
        _ => Ok(None),
    }
}

/// Whether a radial gradient's first argument spells out the one shape that there is, rather than a colour.
fn is_radial_shape(argument: &str) -> Result<bool, Fault> {
    let is_default = |word| ["ellipse", "farthest-corner", "at", "center"].contains(&word);
    let is_shape = |word| is_default(word) || word == "circle" || word.ends_with("-side") || word.ends_with("-corner");
    match argument.split_whitespace() {
        words if !words.clone().any(is_shape) => Ok(false),
        words if words.clone().all(is_default) => Ok(true),
        _ => Err(Fault::new(
            "a radial gradient is always an ellipse from the centre to the corners",
            format!("remove {}; in a square `rect` the ellipse is a circle", quoted(argument)),
        )),
    }
}
