//! Clocks, against texts that say what they should.

use placard::render::Destination;
use placard::runtime::{Conditions, Offline};
use placard::units::Time;

use crate::sign::*;

fn sign(top: &str, item: &str) -> Sign {
    Sign::new(&format!("{{ size: [600, 70], {top}, items: [{{ {item} }}] }}"))
}

#[test]
fn a_clock_follows_its_own_zone_and_locale_or_else_the_shows() {
    const TOP: &str = "timezone: Europe/Berlin, locale: de";
    for (keys, reading) in [
        ("format: '%A %x %H:%M'", "Sonntag 07.03.2027 23:30"),
        ("format: '%A %x %H:%M', timezone: Asia/Kolkata, locale: fr", "lundi 08/03/2027 04:00"),
    ] {
        let clock = sign(TOP, &format!("type: clock, {keys}")).render("--now 2027-03-07T22:30:00Z");
        assert!(clock == sign(TOP, &format!("type: text, text: '{reading}'")).render(""), "{keys}");
    }
}

#[test]
fn a_clock_sleeps_until_its_text_changes() {
    const HOUR: f64 = 3600.0;
    for (zone, format, start, waits) in [
        ("UTC", "%S", "2027-01-01T00:00:00.25Z", [0.75, 1.0, 1.0]),
        ("Asia/Kathmandu", "%H", "2027-01-01T00:00:00Z", [0.25 * HOUR, HOUR, HOUR]),
        ("UTC", "%p", "2027-01-01T01:00:00Z", [11.0 * HOUR, 12.0 * HOUR, 12.0 * HOUR]),
        // In Berlin, 28 March has 23 hours and 31 October has 25.
        ("Europe/Berlin", "%A %-d %B", "2027-03-27T12:00:00Z", [11.0 * HOUR, 23.0 * HOUR, 24.0 * HOUR]),
        ("Europe/Berlin", "%x", "2027-10-30T12:00:00Z", [10.0 * HOUR, 25.0 * HOUR, 24.0 * HOUR]),
        ("Europe/Berlin", "%H", "2027-10-30T23:30:00Z", [0.5 * HOUR, 2.0 * HOUR, HOUR]),
        // In Santiago, 5 September starts at 01:00.
        ("America/Santiago", "%d", "2027-09-04T12:00:00Z", [16.0 * HOUR, 23.0 * HOUR, 24.0 * HOUR]),
        ("UTC", "%B", "2027-01-30T00:00:00Z", [48.0 * HOUR, 28.0 * 24.0 * HOUR, 31.0 * 24.0 * HOUR]),
    ] {
        let content = sign(&format!("timezone: {zone}"), &format!("type: clock, format: '{format}'")).content();
        let screen = Destination::headless([600, 70].into());
        let mut player = Offline::new(content, screen, Conditions::default(), start.parse().unwrap()).unwrap();
        let mut now = Time::ZERO;
        for wait in waits {
            assert!(player.show(now).unwrap());
            now = now + Time::from_secs(wait);
            assert_eq!(player.next_change(), now, "{format} in {zone}");
        }
    }
}

#[test]
fn a_clock_shows_nothing_while_the_time_is_unknown() {
    assert_picture(&sign("timezone: UTC", "type: clock").render("--now 1970-01-01T00:00:09Z"), 0, |_, _| BLACK);
}
