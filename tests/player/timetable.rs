//! A live playlist keeps to its timetable, so that screens which share a show agree.

use placard::scene::{Content, Moment, Panel, Scene};
use placard::units::Time;

use crate::sign::Sign;

/// Ten seconds each.
fn slides(count: usize) -> Sign {
    let sign = Sign::empty();
    for number in 0..count {
        image::RgbImage::new(4, 4).save(sign.path(&format!("slide{number}.png"))).unwrap();
    }
    sign
}

struct Live(Scene);

impl Live {
    fn new(content: &Content) -> Self {
        let (framing, quality) = Default::default();
        let panel =
            Panel { size: [64, 36].into(), framing, max_texture_side: 2048, quality, largest_picture: usize::MAX };
        Self(Scene::new(content.clone(), panel, || {}).unwrap())
    }

    /// Stays at that moment until all has loaded. Returns how many files that took.
    fn at(&mut self, seconds: f64) -> usize {
        let moment = Moment { now: Time::from_secs(seconds), wall: jiff::Timestamp::UNIX_EPOCH, live: true };
        let mut loads = 0;
        self.0.update(moment);
        while self.0.wait_for_worker() {
            self.0.update(moment);
            loads += 1;
        }
        loads
    }

    fn run(&mut self, seconds: std::ops::RangeInclusive<u32>) {
        seconds.for_each(|second| _ = self.at(second.into()));
    }

    /// The first slide that the scene holds, which between two transitions is the one on screen.
    fn slide(&self) -> usize {
        let items = self.0.to_string();
        items.split_once("/slide").unwrap().1.split_once('.').unwrap().0.parse().unwrap()
    }
}

#[test]
fn a_screen_that_appears_late_loads_only_the_slide_of_that_moment_and_the_next() {
    let sign = slides(50);
    let mut screen = Live::new(&sign.content());
    assert!(screen.at(36_000.0 + 175.0) <= 2);
    assert_eq!(screen.slide(), 17);
}

#[test]
fn a_screen_that_joins_agrees_with_one_that_has_been_skipping_a_broken_file() {
    let sign = slides(5);
    let content = sign.content();
    std::fs::write(sign.path("slide1.png"), "broken").unwrap();
    let mut first = Live::new(&content);
    first.run(0..=95);
    let mut second = Live::new(&content);
    second.at(95.0);
    assert_eq!([first.slide(), second.slide()], [2, 2], "0, 2, 3 and 4 take 40 s, and this is 15 s into a pass");
}

#[test]
fn lateness_is_made_up() {
    let sign = slides(50);
    for (stall, expected) in [(17, [(19, 1), (24, 2), (31, 3)]), (300, [(305, 30), (312, 31), (322, 32)])] {
        let mut screen = Live::new(&sign.content());
        screen.at(0.0);
        let mut now = stall;
        for (second, slide) in expected {
            screen.run(now..=second);
            assert_eq!(screen.slide(), slide, "at {second} s, after a stall until {stall} s");
            now = second;
        }
    }
}
