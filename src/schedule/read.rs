//! How a schedule is written.

use jiff::civil::{Date, Weekday};

use super::{Dates, Hours, MINUTES_A_DAY, Schedule, Window};
use crate::document::value::{is_not, keyword};
use crate::document::{Fault, Field, Stray, quoted};

const EXAMPLE: &str = "{ days: mon-fri, hours: \"07:00-22:00\" }";
const DAYS: [(&str, &str, Weekday); 7] = [
    ("mon", "monday", Weekday::Monday),
    ("tue", "tuesday", Weekday::Tuesday),
    ("wed", "wednesday", Weekday::Wednesday),
    ("thu", "thursday", Weekday::Thursday),
    ("fri", "friday", Weekday::Friday),
    ("sat", "saturday", Weekday::Saturday),
    ("sun", "sunday", Weekday::Sunday),
];
/// A year that has every month and day.
const LEAP_YEAR: i16 = 2000;

impl Schedule {
    /// Reads hours alone, a mapping of `days`, `hours` and `dates`, or a list of either.
    ///
    /// One mistake gives no schedule at all, since the rest would hold at the wrong times.
    pub(crate) fn read(field: Field) -> Option<Self> {
        each(field, window).filter(|windows| !windows.is_empty()).map(Self)
    }
}

/// One value or a list of them, if all can be read. Blank cells are passed over, also at both ends of a range.
fn each<T>(field: Field, read: impl Fn(Field) -> Option<T>) -> Option<Vec<T>> {
    let is_blank =
        |it: &Field| it.is_given() && it.spelling().is_some_and(|text| matches!(text.trim(), "" | "-" | ".."));
    let values: Vec<_> = field.one_or_many().filter(|it| !is_blank(it)).map(read).collect();
    if field.unresolved_elements().len() == 0 && !field.is_given() {
        return field.fail(Fault::new("this list is empty, so it would never hold", "add to it, or remove it"));
    }
    values.into_iter().collect()
}

fn window(field: Field) -> Option<Window> {
    if !field.is_mapping() {
        return Some(Window { hours: vec![field.parse(hours)?], ..Window::default() });
    }
    fn list<T>(field: Option<Field>, parser: fn(&str) -> Result<T, Fault>) -> Option<Vec<T>> {
        field.map_or(Some(Vec::new()), |field| each(field, |element| element.parse(parser)))
    }
    let mut fields = field.fields("a schedule", EXAMPLE)?;
    let days = list(fields.get("days"), days);
    let hours = list(fields.get("hours"), hours);
    let dates = list(fields.get("dates"), dates);
    let has_stray = std::cell::Cell::new(false);
    fields.finish_with(|_| {
        has_stray.set(true);
        Stray::Unknown
    });
    match (Window { days: days?.concat(), hours: hours?, dates: dates? }) {
        _ if has_stray.get() => None,
        _ if field.unresolved_entries().next().is_none() => {
            field.fail(Fault::new("a schedule needs `days`, `hours` or `dates`", format!("for example `{EXAMPLE}`")))
        }
        window => Some(window),
    }
}

/// `sat`, `mon-fri`, `fri-mon`, or several with commas between.
fn days(text: &str) -> Result<Vec<Weekday>, Fault> {
    let day = |text: &str| match DAYS.iter().find(|(_, long, _)| long.eq_ignore_ascii_case(text.trim())) {
        Some((.., day)) => Ok(*day),
        None => keyword(text.trim(), "day", &DAYS.map(|(short, _, day)| (short, day))),
    };
    let mut days = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last) = (day(first)?, day(last)?);
        days.extend(first.cycle_forward().take(last.since(first) as usize + 1));
    }
    Ok(days)
}

fn hours(text: &str) -> Result<Hours, Fault> {
    let minutes = |time: &str| {
        let (hour, minute) = time.trim().split_once(':').filter(|(_, minute)| minute.len() == 2)?;
        let (hour, minute) = (digits(hour).filter(|&hour| hour <= 24)?, digits(minute).filter(|&minute| minute < 60)?);
        Some((hour * 60 + minute) as u16).filter(|&minutes| minutes <= MINUTES_A_DAY)
    };
    let ends = text.split_once('-').and_then(|(start, end)| minutes(start).zip(minutes(end)));
    match ends.filter(|(start, _)| *start < MINUTES_A_DAY) {
        None => Err(is_not(text, "a range of hours", "write two times of the 24-hour clock, such as `07:00-22:00`")),
        Some((start, end)) if start == end => {
            Err(Fault::new(format!("{} ends as it starts", quoted(text)), "for the whole day, write `00:00-24:00`"))
        }
        Some((start, end)) => Ok(Hours { start, end }),
    }
}

fn dates(text: &str) -> Result<Dates, Fault> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (first.trim(), last.trim());
    if let (Some(first), Some(last)) = (month_and_day(LEAP_YEAR, first), month_and_day(LEAP_YEAR, last)) {
        return Ok(Dates::Yearly((first.month(), first.day()), (last.month(), last.day())));
    }
    let date = |text: &str, open: Date| match text.split_once('-') {
        Some((year, rest)) if year.len() == 4 => month_and_day(digits(year)?, rest),
        _ => text.is_empty().then_some(open),
    };
    let help = "write `2027-03-01`, `2027-03-01..2027-03-31`, `2027-03-01..`, or for every year `12-01..01-06`";
    match date(first, Date::MIN).zip(date(last, Date::MAX)) {
        None | Some((Date::MIN, Date::MAX)) => Err(is_not(text, "a date or a range of dates", help)),
        Some((first, last)) if last < first => {
            Err(Fault::new(format!("{} ends before it starts", quoted(text)), "put the earlier date first"))
        }
        Some((first, last)) => Ok(Dates::Once(first..=last)),
    }
}

fn month_and_day(year: i16, text: &str) -> Option<Date> {
    let (month, day) = text.split_once('-')?;
    Date::new(year, digits(month)?.try_into().ok()?, digits(day)?.try_into().ok()?).ok()
}

/// A number with no sign.
fn digits(text: &str) -> Option<i16> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}
