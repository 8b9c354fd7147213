//! Opening hours. 1 March 2027 is a Monday.

use jiff::{SignedDuration, Timestamp};

use crate::*;

/// The first and the first excluded minute of each opening in the `days` from the day `from`, in UTC.
fn openings(hours: &str, zone: &str, from: &str, days: i64) -> Vec<String> {
    let settings = settings(&format!("timezone: {zone}\nhours: {hours}"));
    let start: Timestamp = format!("{from}T00:00Z").parse().unwrap();
    let minutes = (0..days * 24 * 60).map(|minute| start + SignedDuration::from_mins(minute));
    let mut was_open = false;
    let changes = minutes.filter(|&wall| std::mem::replace(&mut was_open, settings.is_open_at(wall)) != was_open);
    let times: Vec<_> = changes.map(|wall| wall.strftime("%m-%d %H:%M").to_string()).collect();
    times.chunks(2).map(|ends| ends.join(" to ")).collect()
}

fn in_first_week(hours: &str) -> Vec<String> {
    openings(hours, "UTC", "2027-03-01", 7)
}

#[test]
fn days_hours_and_dates_must_all_hold_and_any_entry_of_a_list_may() {
    assert_eq!(in_first_week("7:30-22:00").len(), 7);
    assert_eq!(in_first_week("7:30-22:00")[6], "03-07 07:30 to 03-07 22:00");
    assert_eq!(in_first_week("00:00-24:00"), ["03-01 00:00"]);
    assert_eq!(in_first_week("{ days: tue-thu }"), ["03-02 00:00 to 03-05 00:00"]);
    assert_eq!(in_first_week("{ days: Saturday-MON }"), ["03-01 00:00 to 03-02 00:00", "03-06 00:00"]);
    assert_eq!(
        in_first_week("{ days: [mon, wed, sat], hours: 18:00-24:00, dates: 2027-03-02.. }"),
        ["03-03 18:00 to 03-04 00:00", "03-06 18:00 to 03-07 00:00"]
    );
    assert_eq!(
        in_first_week("[{ days: mon, hours: [08:00-12:00, 14:00-18:00] }, { dates: 2027-03-05 }]"),
        ["03-01 08:00 to 03-01 12:00", "03-01 14:00 to 03-01 18:00", "03-05 00:00 to 03-06 00:00"]
    );
}

#[test]
fn hours_past_midnight_belong_to_the_day_on_which_they_began() {
    assert_eq!(in_first_week("{ days: fri, hours: 22:00-02:00 }"), ["03-05 22:00 to 03-06 02:00"]);
    assert_eq!(in_first_week("{ days: fri, hours: 22:00-00:00 }"), ["03-05 22:00 to 03-06 00:00"]);
    assert_eq!(in_first_week("{ dates: ..2027-02-28, hours: 22:00-02:00 }"), ["03-01 00:00 to 03-01 02:00"]);
}

#[test]
fn dates_include_both_ends_and_may_come_every_year() {
    let dates = |dates: &str| openings(&format!("{{ dates: {dates} }}"), "UTC", "2027-11-01", 130);
    assert_eq!(dates("2027-12-30..2028-01-02"), ["12-30 00:00 to 01-03 00:00"]);
    assert_eq!(dates("12-01..01-06"), ["12-01 00:00 to 01-07 00:00"]);
    assert_eq!(dates("[11-05..11-06, 02-29]"), ["11-05 00:00 to 11-07 00:00", "02-29 00:00 to 03-01 00:00"]);
}

/// Berlin goes from UTC+1 to UTC+2 at 01:00 UTC on 28 March 2027, and back at 01:00 UTC on 31 October.
#[test]
fn hours_follow_the_local_clock_through_daylight_saving() {
    let berlin = |hours, from| openings(hours, "Europe/Berlin", from, 2);
    assert_eq!(berlin("07:00-22:00", "2027-03-27"), ["03-27 06:00 to 03-27 21:00", "03-28 05:00 to 03-28 20:00"]);
    assert_eq!(berlin("07:00-22:00", "2027-10-30"), ["10-30 05:00 to 10-30 20:00", "10-31 06:00 to 10-31 21:00"]);
    assert_eq!(berlin("{ days: sat, hours: 20:00-02:30 }", "2027-03-27"), ["03-27 19:00 to 03-28 01:00"]);
    assert_eq!(berlin("{ days: sun, hours: 02:30-09:00 }", "2027-03-27"), ["03-28 01:00 to 03-28 07:00"]);
    assert_eq!(berlin("{ days: sat, hours: 20:00-03:00 }", "2027-10-30"), ["10-30 18:00 to 10-31 02:00"]);
}

#[test]
fn any_mistake_in_the_hours_or_their_zone_leaves_the_screens_on() {
    for (mistake, words) in [
        ("hours: 7am-10pm", "24-hour clock"),
        ("hours: 07:00–22:00", "long dash"),
        ("hours: 07:00-24:30", "not a range of hours"),
        ("hours: 07:60-22:00", "not a range of hours"),
        ("hours: 24:00-02:00", "not a range of hours"),
        ("hours: 07:00-07:00", "00:00-24:00"),
        ("hours: []", "empty"),
        ("hours: {}", "needs `days`, `hours` or `dates`"),
        ("hours: { day: sat, hours: 07:00-22:00 }", "did you mean `days`?"),
        ("hours: [07:00-08:00, { days: mon-fry }]", "did you mean `fri`?"),
        ("hours: { dates: 2027-02-29 }", "not a date"),
        ("hours: { dates: 01.03.2027 }", "not a date"),
        ("hours: { dates: 12-01.. }", "not a date"),
        ("hours: { dates: .. }", "not a date"),
        ("hours: { dates: 2027-03-02..2027-03-01 }", "ends before it starts"),
        ("timezone: Mars\nhours: 07:00-22:00", "unknown time zone"),
    ] {
        let (settings, problems) = read(mistake);
        assert_one_error(&problems, 1, words);
        assert_eq!(settings.unwrap().hours, None, "{mistake}");
    }
}

#[test]
fn with_no_idea_of_the_time_the_screens_stay_on() {
    assert_eq!(openings("07:00-22:00", "UTC", "1970-01-01", 2), ["01-01 00:00"]);
}
