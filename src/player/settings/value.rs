//! Parsers for the values of the settings, and for the options that stand in for them.

use std::path::Path;

use super::Cec;
use crate::board::{Board, Quality};
use crate::display::ModeWish;
use crate::document::value::{boolean, is_not, keyword, resolution};
use crate::document::{Fault, Quantity, number, quoted, suggest};
use crate::scene::Rotation;
use crate::units::UVec2;

/// The kernel's names for the kinds of connector that lead to a screen.
const CONNECTORS: &[&str] = &[
    "HDMI-A",
    "HDMI-B",
    "DP",
    "eDP",
    "DSI",
    "DPI",
    "LVDS",
    "VGA",
    "DVI-D",
    "DVI-I",
    "DVI-A",
    "Composite",
    "Component",
    "SVIDEO",
    "DIN",
    "TV",
    "SPI",
    "USB",
    "Virtual",
    "Unknown",
];
const PERCENTAGE: Quantity =
    Quantity { noun: "a percentage", suffixes: &[("%", 1.0)], help: "write, for example, `3%`" };
const MOST_OVERSCAN: f64 = 25.0;

/// Reads `1920x1080`.
pub fn parse_size(text: &str) -> Result<UVec2, String> {
    resolution(text).map_err(|fault| fault.to_string())
}

/// Reads `0`, `90`, `180` or `270`.
pub fn parse_rotation(text: &str) -> Result<Rotation, String> {
    rotation(text).map_err(|fault| fault.to_string())
}

/// Reads `KEY=VALUE`.
pub fn parse_variable(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    pair.map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or_else(|| "expected KEY=VALUE".into())
}

pub(super) fn rotation(text: &str) -> Result<Rotation, Fault> {
    let degrees = text.trim_end_matches("deg").trim_end_matches('°');
    let turns = ["0", "90", "180", "270"].iter().zip(0..).find(|(known, _)| **known == degrees);
    let fault = || is_not(text, "a rotation", "write 0, 90, 180 or 270, in degrees clockwise");
    turns.map(|(_, quarter_turns)| Rotation { quarter_turns }).ok_or_else(fault)
}

pub(super) fn board(text: &str, folder: &Path) -> Result<Option<Board>, Fault> {
    (!is_auto(text)).then(|| Board::find_from(folder, text)).transpose()
}

pub(super) fn quality(text: &str) -> Result<Option<Quality>, Fault> {
    let choices = [
        ("auto", None),
        ("full", Some(Quality::Full)),
        ("16-bit", Some(Quality::SixteenBit)),
        ("720p", Some(Quality::Scaled)),
        ("half-rate", Some(Quality::HalfRate)),
    ];
    keyword(text, "quality", &choices)
}

/// A connector's name, spelt as the kernel spells it.
pub(super) fn connector(text: &str) -> Result<String, Fault> {
    let kind = text.trim_end_matches(|last: char| last.is_ascii_digit());
    let number = text[kind.len()..].parse::<u32>().ok().filter(|&number| number > 0);
    let known = |kind: &str| CONNECTORS.iter().find(|known| known.eq_ignore_ascii_case(kind));
    if let Some((kind, number)) = kind.strip_suffix('-').and_then(known).zip(number) {
        return Ok(format!("{kind}-{number}"));
    }
    let kind = kind.trim_end_matches(['-', ' ']);
    let meant = if kind.eq_ignore_ascii_case("hdmi") { CONNECTORS.first() } else { known(kind) };
    let guess = meant.map(|kind| suggest::did_you_mean(&format!("{kind}-{}", number.unwrap_or(1))));
    Err(is_not(text, "a connector", "write a name that `placard probe` lists, such as `HDMI-A-1`").prefer(guess))
}

pub(super) fn mode(text: &str) -> Result<Option<ModeWish>, Fault> {
    let wish = || {
        let (size, rate) = text.split_once('@').map_or((text, None), |(size, rate)| (size.trim_end(), Some(rate)));
        let hertz = |rate: &str| number(rate.to_lowercase().trim_end_matches("hz").trim(), 1.0..=1000.0);
        let (size, interlaced) =
            size.strip_suffix('i').map_or((size.trim_end_matches('p'), false), |size| (size, true));
        Ok(ModeWish { size: resolution(size)?, rate: rate.map(hertz).transpose()?, interlaced })
    };
    let fault = |_: Fault| is_not(text, "a mode", "write `1920x1080`, `1920x1080@50`, `1920x1080i@60` or `auto`");
    (!is_auto(text)).then(wish).transpose().map_err(fault)
}

/// The fraction that is lost at one edge.
pub(super) fn overscan(text: &str) -> Result<f32, Fault> {
    // A bare number might be meant as pixels, or as a fraction.
    if PERCENTAGE.read(text)? != 0.0 && !text.ends_with('%') {
        return Err(Fault::new(format!("{} needs a percent sign", quoted(text)), PERCENTAGE.help));
    }
    Ok((PERCENTAGE.within(text, 0.0..=MOST_OVERSCAN)? / 100.0) as f32)
}

pub(super) fn cec(text: &str) -> Result<Cec, Fault> {
    if text.starts_with('/') {
        return Ok(Cec::Adapter(text.into()));
    }
    let fault = |_| is_not(text, "a setting for HDMI-CEC", "write `true`, `false`, or an adapter such as `/dev/cec0`");
    boolean(text).map(|on| if on { Cec::Outputs } else { Cec::Off }).map_err(fault)
}

fn is_auto(text: &str) -> bool {
    text.eq_ignore_ascii_case("auto")
}
