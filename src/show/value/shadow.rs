//! CSS's `box-shadow`.

use super::{color, extent, is_not, signed_extent, split_outside_parentheses, words};
use crate::document::Fault;
use crate::scene::BoxShadow;
use crate::units::{Color, Vec2};

/// That of a shadow that names none.
pub(in crate::show) const SHADOW_COLOR: Color = Color([0.0, 0.0, 0.0, 0.5]);
const HELP: &str = "write x and y, then perhaps a blur, a spread and a colour: `\"0 8 24 rgba(0, 0, 0, 0.5)\"`";

pub(in crate::show) fn box_shadows(text: &str) -> Result<Vec<BoxShadow>, Fault> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    split_outside_parentheses(text, |character| character == ',').into_iter().map(shadow).collect()
}

fn shadow(text: &str) -> Result<BoxShadow, Fault> {
    let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
    let (numbers, others): (Vec<_>, Vec<_>) = words(text).into_iter().partition(is_number);
    if others.iter().any(|word| word.eq_ignore_ascii_case("inset")) {
        return Err(Fault::new("a shadow cannot be `inset`", "remove that word, or use a `border` or a `gradient`"));
    }
    if !(2..=4).contains(&numbers.len()) || others.len() > 1 {
        return Err(is_not(text, "a shadow", HELP));
    }
    Ok(BoxShadow {
        offset: Vec2::new(signed_extent(numbers[0])?, signed_extent(numbers[1])?),
        blur: numbers.get(2).map_or(Ok(0.0), |blur| extent(blur))?,
        spread: numbers.get(3).map_or(Ok(0.0), |spread| signed_extent(spread))?,
        color: others.first().map_or(Ok(SHADOW_COLOR), |name| color(name))?,
    })
}
