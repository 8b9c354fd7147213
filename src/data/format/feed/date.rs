//! Dates, as feeds really write them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::tz::Offset;

/// Zones that RFC 2822 does not know, and would take for UTC.
const ZONES: &[(&str, &str)] = &[
    ("UTC", "+0000"),
    ("CET", "+0100"),
    ("CEST", "+0200"),
    ("BST", "+0100"),
    ("EET", "+0200"),
    ("EEST", "+0300"),
    ("JST", "+0900"),
];

/// One with no zone is in UTC.
pub(super) fn parse(text: &str) -> Option<Timestamp> {
    let text = Some(text.trim()).filter(|text| text.len() < 100)?;
    let in_utc = || Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    text.parse().ok().or_else(in_utc).or_else(|| rfc_2822(text))
}

/// The weekday is often wrong or in another language, and the month spelt out.
fn rfc_2822(text: &str) -> Option<Timestamp> {
    let mut words = text.split_once(',').map_or(text, |(_, rest)| rest).split_whitespace();
    let (day, month, year) = (words.next()?, words.next()?.get(..3)?, words.next()?);
    let time = words.next().unwrap_or("00:00");
    let padding = if time.find(':') == Some(1) { "0" } else { "" };
    let zone = words.next().unwrap_or("UTC").replace(':', "");
    let zone = ZONES.iter().find(|(name, _)| *name == zone).map_or(&*zone, |(_, offset)| offset);
    DateTimeParser::new().parse_timestamp(format!("{day} {month} {year} {padding}{time} {zone}")).ok()
}
