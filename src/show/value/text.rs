//! The values that only text has.

use std::ops::RangeInclusive;

use super::{is_not, keyword, number};
use crate::document::{Fault, Quantity, quoted};
use crate::media::{Align, Decoration, Direction, Language, LineHeight};

const FONT_SIZES: RangeInclusive<f64> = 0.1..=10_000.0;
const MAX_LETTER_SPACING: f64 = 10_000.0;
/// In font sizes. A plain number beyond it was meant as design units.
const MAX_LINE_HEIGHT: f64 = 10.0;

const IN_EMS: Quantity = Quantity {
    noun: "a size",
    suffixes: &[("px", 1.0), ("em", 1.0), ("%", 0.01)],
    help: "write design units, such as `24`, or a share of the font size, such as `0.5em` or `50%`",
};

pub(in crate::show) fn align(text: &str) -> Result<Align, Fault> {
    use Align::{Center, End, Justify, Left, Right, Start};
    let choices =
        [("start", Start), ("end", End), ("left", Left), ("center", Center), ("right", Right), ("justify", Justify)];
    keyword(text, "alignment", &choices)
}

pub(in crate::show) fn direction(text: &str) -> Result<Direction, Fault> {
    let choices = [("auto", Direction::Auto), ("ltr", Direction::LeftToRight), ("rtl", Direction::RightToLeft)];
    keyword(text, "direction", &choices)
}

pub(in crate::show) fn decoration(text: &str) -> Result<Decoration, Fault> {
    use Decoration::{LineThrough, None, Underline};
    keyword(text, "decoration", &[("none", None), ("underline", Underline), ("line-through", LineThrough)])
}

pub(in crate::show) fn font_weight(text: &str) -> Result<u16, Fault> {
    if text.starts_with(char::is_alphabetic) {
        let help = Some("write `normal`, `bold`, or a number from 1 to 1000".to_owned());
        return keyword(text, "font weight", &[("normal", 400), ("bold", 700)]).map_err(|fault| fault.prefer(help));
    }
    number(text, 1.0..=1000.0).map(|weight| weight.round() as u16)
}

pub(in crate::show) fn is_italic(text: &str) -> Result<bool, Fault> {
    keyword(text, "font style", &[("normal", false), ("italic", true)])
}

/// `em` is the size that it would otherwise have.
pub(in crate::show) fn font_size(text: &str, em: f32) -> Result<f32, Fault> {
    units_or_ems(text, em, FONT_SIZES)
}

pub(in crate::show) fn letter_spacing(text: &str, em: f32) -> Result<f32, Fault> {
    units_or_ems(text, em, -MAX_LETTER_SPACING..=MAX_LETTER_SPACING)
}

/// As in CSS, a plain number is a multiple of the font size.
pub(in crate::show) fn line_height(text: &str, em: f32) -> Result<LineHeight, Fault> {
    if text.eq_ignore_ascii_case("normal") {
        return Ok(LineHeight::Normal);
    }
    let help =
        format!("write up to {MAX_LINE_HEIGHT} times the font size, as `1.2`, or as design units with `px`: `60px`");
    let factor = IN_EMS.read(text).map_err(|_| is_not(text, "a line height", &help))?;
    let factor = factor / if text.ends_with("px") { em.into() } else { 1.0 };
    if (0.0..=MAX_LINE_HEIGHT).contains(&factor) {
        Ok(LineHeight::Times(factor as f32))
    } else {
        Err(out_of_range(text, help))
    }
}

pub(in crate::show) fn language(text: &str) -> Result<Language, Fault> {
    let help = "write a language's code, such as `ja`, `ko`, `zh-CN`, `zh-TW` or `sr`";
    let language = Language::parse(&text.replace('_', "-")).map_err(|_| is_not(text, "a language", help))?;
    // The codes of countries that are often taken for those of their languages.
    let mistakes = [("jp", "ja"), ("cn", "zh-CN"), ("kr", "ko"), ("tw", "zh-TW"), ("hk", "zh-HK")];
    match mistakes.iter().find(|(country, _)| *country == language.as_str()) {
        Some((_, meant)) => Err(is_not(text, "a language but a country", format!("write `{meant}`"))),
        None => Ok(language),
    }
}

fn units_or_ems(text: &str, em: f32, range: RangeInclusive<f64>) -> Result<f32, Fault> {
    let units = IN_EMS.read(text)? * if text.ends_with(['m', '%']) { em.into() } else { 1.0 };
    let help = || format!("write a value from {} to {}", range.start(), range.end());
    if range.contains(&units) { Ok(units as f32) } else { Err(out_of_range(text, help())) }
}

fn out_of_range(text: &str, help: String) -> Fault {
    Fault::new(format!("{} is out of range", quoted(text)), help)
}
