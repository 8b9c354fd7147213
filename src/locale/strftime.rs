//! Fills in the strftime codes that differ between locales, and leaves the rest to jiff.

use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use jiff::{Error, Timestamp, ZonedDateTime};
use pure_rust_locales::{Locale as Tables, locale_match};

/// Whether what a strftime format gives changes within a minute.
pub fn shows_seconds(strftime: &str) -> bool {
    let at = |time: Timestamp| format(Tables::POSIX, &time.to_zoned_datetime(TimeZone::UTC), strftime).ok();
    at(Timestamp::UNIX_EPOCH) != Timestamp::from_millisecond(1500).ok().and_then(at)
}

pub(super) fn format(tables: Tables, time: &ZonedDateTime, strftime: &str) -> Result<String, Error> {
    let (mut out, mut rest) = (String::new(), strftime);
    while let Some(start) = rest.find('%') {
        out += &rest[..start];
        let tail = rest[start + 1..].trim_start_matches(|it: char| it.is_ascii_digit() || "-_^#:.".contains(it));
        let flags = &rest[start + 1..rest.len() - tail.len()];
        let modifier = tail.chars().next().filter(|it| matches!(it, 'E' | 'O'));
        let mut letters = tail[modifier.map_or(0, char::len_utf8)..].chars();
        let Some(letter) = letters.next() else { return strtime::format(&rest[start..], time) };
        rest = letters.as_str();
        out += &match local(tables, time, modifier, letter)? {
            Some(text) if flags.contains('^') => text.to_uppercase(),
            Some(text) => text,
            None => strtime::format(format!("%{flags}{letter}"), time)?,
        };
    }
    Ok(out + rest)
}

/// What the locale makes of one code, if anything.
fn local(tables: Tables, time: &ZonedDateTime, modifier: Option<char>, letter: char) -> Result<Option<String>, Error> {
    macro_rules! table {
        ($name:ident) => {
            locale_match!(tables => LC_TIME::$name)
        };
    }
    let (day, month) = (time.weekday().to_sunday_zero_offset() as usize, time.month() as usize - 1);
    let name = |names: &[&str], index: usize| names.get(index).map(|name| name.trim().to_owned());
    let pattern = |pattern: &str| Some(pattern).filter(|it| !it.is_empty()).map(|it| format(tables, time, it));
    // Most languages that count 24 hours have no words for the halves of the day.
    let half = || name(table!(AM_PM), usize::from(time.hour() >= 12)).filter(|half| !half.is_empty());
    let era = || table!(ERA)?.iter().find_map(|era| Era::at(era, time));
    Ok(match (modifier, letter) {
        (_, 'A') => name(table!(DAY), day),
        (_, 'a') => name(table!(ABDAY), day),
        (Some('O'), 'B') => name(table!(ALT_MON).unwrap_or(table!(MON)), month),
        (Some('O'), 'b' | 'h') => name(table!(AB_ALT_MON).unwrap_or(table!(ABMON)), month),
        (_, 'B') => name(table!(MON), month),
        (_, 'b' | 'h') => name(table!(ABMON), month),
        (_, 'p') => half(),
        (_, 'P') => half().map(|half| half.to_lowercase()),
        (_, 'c') => pattern(table!(D_T_FMT)).transpose()?,
        (_, 'x') => pattern(table!(D_FMT)).transpose()?,
        (_, 'X') => pattern(table!(T_FMT)).transpose()?,
        (_, 'r') => pattern(table!(T_FMT_AMPM)).transpose()?,
        (Some('E'), 'C') => era().map(|era| era.name.to_owned()),
        (Some('E'), 'y') => era().map(|era| format!("{:02}", era.year)),
        (Some('E'), 'Y') => era().and_then(|era| pattern(era.pattern)).transpose()?,
        (Some('O'), _) => {
            let number = strtime::format(format!("%-{letter}"), time)?.parse().ok();
            table!(ALT_DIGITS).zip(number).and_then(|(numerals, number)| name(numerals, number))
        }
        _ => None,
    })
}

/// A count of years other than the Gregorian, such as the Buddhist.
struct Era {
    name: &'static str,
    year: i16,
    pattern: &'static str,
}

impl Era {
    /// Reads an entry of POSIX's `era` table, if it has begun by `time`. The tables list the latest first.
    fn at(entry: &'static str, time: &ZonedDateTime) -> Option<Self> {
        let ["+", first_year, start, _, name, pattern] = entry.splitn(6, ':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let start: Vec<i16> = start.split('/').filter_map(|number| number.parse().ok()).collect();
        // The table has no year 0.
        let years = time.year() - start.first()? - i16::from(start[0] < 0);
        let has_begun = start[..] <= [time.year(), time.month().into(), time.day().into()][..];
        has_begun.then_some(Self { name, year: first_year.parse::<i16>().ok()? + years, pattern })
    }
}
