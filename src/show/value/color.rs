//! CSS colours.

use super::is_not;
use crate::show::report::Fault;
use crate::show::suggest;
use crate::units::Color;

/// No colour takes more to write.
const MAX_BYTES: usize = 200;

pub(in crate::show) fn color(text: &str) -> Result<Color, Fault> {
    let refuse = |help: Option<String>| {
        let general = "write a CSS colour, such as `white`, `\"#ff8800\"` or `\"rgba(0, 0, 0, 0.5)\"`";
        Err(is_not(text, "a colour", general).prefer(help))
    };
    if text.contains("gradient(") {
        return refuse(Some("a gradient goes in the `gradient` of a `rect`".into()));
    }
    match (text.len() <= MAX_BYTES).then(|| csscolorparser::parse(text)) {
        // The parser would take `bad` and `100` for hexadecimal colours, which CSS does not.
        Some(Ok(_)) if text.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            refuse(Some(suggest::did_you_mean(&format!("\"#{text}\""))))
        }
        Some(Ok(color)) if color.to_array().iter().all(|channel| channel.is_finite()) => {
            Ok(Color(color.to_array().map(|channel| channel.clamp(0.0, 1.0))))
        }
        _ => refuse(suggest::near_spelling(text, csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()))),
    }
}
