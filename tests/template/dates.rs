//! Dates, the clock, and when a result that reads the clock changes.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use placard::locale::Locale;
use placard::template::{Bindings, Form, Freshness, Scope, World, date_time, print};

use super::{braced, fails, prints, render, sheet, world};

fn station() -> World {
    let posted = date_time("2027-03-25T23:30:00Z".parse().unwrap());
    let trains = sheet("to | at\nUlm | 13:15\nKiel | 13:32\nBonn | 2027-03-26T13:00:30Z");
    let mut world = world(&[("posted", posted), ("trains", trains)]);
    let fetched = Some(world.now - SignedDuration::from_secs(100));
    world.sources.insert("trains".to_owned(), Freshness { ok: true, fetched });
    world.sources.insert("news".to_owned(), Freshness { ok: false, fetched: None });
    world
}

#[test]
fn dates_are_shown_in_the_zone_and_locale() {
    prints(
        &station(),
        &[
            ("now | date('%A %-d %B %Y, %H:%M:%S %Z')", "Friday 26 March 2027, 13:20:10 CET"),
            (
                "{{ now.year }} {{ now.weekday }} {{ now.week }} {{ now.date }} {{ now.time }}",
                "2027 5 12 2027-03-26 13:20",
            ),
            ("{{ now.strftime('%H') }} {{ now.weekday() }} {{ now.timestamp }}", "13 4 1806063610"),
            ("posted", "2027-03-26 00:30"),
            ("{{ posted }} {{ [posted] | join }} {{ posted.day }}", "2027-03-26 00:30 2027-03-26 00:30 26"),
            ("'2027-07-01T10:00:00Z' | time", "12:00"),
            ("'2027-07-01 10:00' | time", "10:00"),
            ("'Thu, 01 Jul 2027 10:00:00 -0400' | time", "16:00"),
            ("{{ 1806063610 | time }} {{ 1806063610000 | time }} {{ '1806063610' | time }}", "13:20 13:20 13:20"),
            (
                "{{ '1.7.2027' | date }} {{ '7/13/27' | date }} {{ '13/7/2027' | date }}",
                "2027-07-01 2027-07-13 2027-07-13",
            ),
            ("{{ '12:05 AM' | time }} {{ '5pm' | datetime }}", "00:05 2027-03-26 17:00"),
            ("'3/4/2027' | as_date('%d/%m/%Y') | date", "2027-04-03"),
            ("{{ now | shift(days=2) | time }} {{ now | shift(hours=48) | time }}", "13:20 14:20"),
            ("'2027-01-31' | shift(months=1) | date", "2027-02-28"),
        ],
    );
    let german = World { locale: Locale::named("de").unwrap(), ..station() };
    prints(&german, &[("now | date('%A, %-d. %B')", "Freitag, 26. März")]);
    fails(
        &station(),
        &[
            ("'3/4/2027' | date", "could be 2027-04-03 or 2027-03-04"),
            ("'46472' | date", "not a date"),
            ("now > 'soon'", "`soon` is not a date"),
            ("now.date > 'March 5'", "`March 5` is not a date"),
            ("now + 5", "shift"),
            ("now | date('HH:mm')", "not a date format"),
            ("now | date('%!')", "not a date format"),
            ("now | shift(years=99999)", "out of range"),
            ("1e300 | date", "out of range"),
        ],
    );
}

#[test]
fn dates_compare_and_count_down() {
    let truths = [
        "now > posted",
        "now == '2027-03-26'",
        "now <= '2027-03-26'",
        "not now > '26.03.2027'",
        "now < '2027-03-27'",
        "'9:00' <= now < '17:30'",
        "now.time > '9:00'",
        "trains[0].at == '1:15 PM' and trains[0].at != '1:15'",
        "now.date == '2027-03-26'",
        "sources.trains.ok and not sources.news.ok",
        "sources.trains.age < 101 and not sources.news.age > 0",
    ];
    prints(&station(), &truths.map(|source| (source, "true")));
    prints(
        &station(),
        &[
            ("trains | selectattr('at', 'gt', now) | map(attribute='at') | map('minutes_until')", "11, 40"),
            ("{{ trains[0].at | minutes_ago }} {{ trains[0].at | upcoming | datetime }}", "5 2027-03-27 13:15"),
            ("{{ '2027-03-29' | days_until }} {{ posted | days_ago }} {{ now - posted }}", "3 0 46210"),
            ("{{ posted | ago }}, {{ '13:20' | ago }}, {{ '13:22' | ago }}", "12 hours ago, just now, in 1 minute"),
            ("{{ sources.trains.age }} {{ sources.trains.age // 60 }} [{{ sources.news.age }}]", "100 1 []"),
        ],
    );
}

fn next_change(bindings: &Bindings, world: &World, source: &str) -> (String, Option<Timestamp>) {
    bindings.begin(world.clone());
    let value = bindings.evaluate(&braced(source), Form::Text, &Scope::default());
    (print(&value.unwrap_or_else(|fault| panic!("{fault}"))), bindings.finish().next_change)
}

#[test]
fn a_template_asks_to_run_again_no_sooner_than_it_must() {
    let cases = [
        ("posted | date('%S')", None),
        ("sources.trains.ok", None),
        ("now.second if false", None),
        ("now > posted", None),
        ("now | date('%A %x')", Some("2027-03-26T23:00:00Z")),
        ("'2027-12-24' | days_until", Some("2027-03-26T23:00:00Z")),
        ("now.hour < 12", Some("2027-03-26T13:00:00Z")),
        ("now | date('%p')", Some("2027-03-26T13:00:00Z")),
        ("now | time", Some("2027-03-26T12:21:00Z")),
        ("now | date('%T')", Some("2027-03-26T12:20:11Z")),
        ("now >= '2027-06-01'", Some("2027-05-31T22:00:00Z")),
        ("trains[2].at | minutes_until", Some("2027-03-26T12:20:31Z")),
        ("trains | selectattr('at', 'gt', now)", Some("2027-03-26T12:32:00Z")),
        ("sources.trains.age >= 600", Some("2027-03-26T12:28:30Z")),
        ("sources.trains.age // 60", Some("2027-03-26T12:20:30Z")),
    ];
    for (source, expected) in cases {
        let expected = expected.map(|time| time.parse().unwrap());
        assert_eq!(next_change(&Bindings::default(), &station(), source).1, expected, "{source}");
    }
}

/// Lord Howe's clocks move by half an hour, and Santiago's skip midnight.
#[test]
fn a_remembered_result_is_what_a_fresh_evaluation_gives_at_any_time() {
    let sources = [
        "now | date('%a %d %Z')",
        "now | date('%H')",
        "{{ now }} {{ now.minute }}",
        "now | shift(days=1) | date('%d %H')",
        "now | shift(minutes=-90) | date",
        "'02:15' < now < '03:10'",
        "now == '2027-03-28'",
        "'01:00' | upcoming | minutes_until",
        "{{ posted | ago }} {{ '03:00' | ago }}",
        "posted | days_ago",
        "(now - posted) // 1000",
        "('2027-03-28 04:00' - now) > 7000",
    ];
    let changes = [
        ("Europe/Berlin", "2027-03-28T01:00:00Z"),
        ("Europe/Berlin", "2027-10-31T01:00:00Z"),
        ("Australia/Lord_Howe", "2027-10-02T15:30:00Z"),
        ("America/Santiago", "2027-09-05T04:00:00Z"),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for ((zone, change), source) in changes.into_iter().flat_map(|change| sources.map(|source| (change, source))) {
        let (zone, change) = (TimeZone::get(zone).unwrap(), change.parse::<Timestamp>().unwrap());
        let (bindings, mut world) = (Bindings::default(), World { zone, ..station() });
        for _ in 0..25 {
            world.now = change + SignedDuration::from_secs(random.i64(-100_000..30_000) / random.i64(1..20));
            let (text, next) = next_change(&bindings, &world, source);
            assert_eq!(Ok(&text), render(&world, source).as_ref(), "{source} at {}", world.now);
            let next = next.unwrap_or(world.now + SignedDuration::from_hours(999));
            assert!(next > world.now);
            world.now = next - SignedDuration::from_millis(1);
            assert_eq!(Ok(text), render(&world, source), "{source} just before {next}");
        }
    }
}
