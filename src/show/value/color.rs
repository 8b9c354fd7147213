//! CSS colours.

use super::is_not;
use crate::document::{Fault, suggest};
use crate::units::Color;

/// No colour takes more to write.
const MAX_BYTES: usize = 200;

pub(in crate::show) fn color(text: &str) -> Result<Color, Fault> {
    let fault =
        || is_not(text, "a colour", r##"write a CSS colour, such as `white`, `"#ff8800"` or `"rgba(0, 0, 0, 0.5)"`"##);
    match (text.len() <= MAX_BYTES).then(|| csscolorparser::parse(text)) {
        // The parser would take `bad` and `100` for hexadecimal colours, which CSS does not.
        Some(Ok(_)) if text.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            Err(fault().prefer(Some(suggest::did_you_mean(&format!("\"#{text}\"")))))
        }
        Some(Ok(color)) if color.to_array().iter().all(|channel| channel.is_finite()) => {
            Ok(Color(color.to_array().map(|channel| channel.clamp(0.0, 1.0))))
        }
        _ if text.contains("gradient(") => {
            Err(fault().prefer(Some("a gradient goes in the `gradient` of a `rect`".into())))
        }
        _ => {
            let (word, names) = (text.to_owned(), || csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()));
            Err(fault().guessing(move || suggest::near_spelling(&word, names())))
        }
    }
}
