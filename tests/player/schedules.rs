//! `when`, on items and on the entries of playlists.

use fastrand::Rng;
use placard::units::Time;

use crate::rota::{BEFORE_CHANGES, Rota, date};
use crate::sign::*;
use crate::viewer::*;

const MINUTES: i64 = 4 * 24 * 60;
const ANIMATED: &str = "animate: [{ property: y, to: 9, duration: 1 }]";
/// 10:59 in Berlin.
const MORNING: &str = "2027-06-01T08:59:00Z";
const LUNCH: &str = "when: { hours: '11:00-14:00' }";

fn hours(count: f64) -> jiff::SignedDuration {
    jiff::SignedDuration::from_secs_f64(3600.0 * count)
}

#[test]
fn an_item_comes_and_goes_as_its_schedule_says_and_wakes_nobody_in_between() {
    for seed in 0..60 {
        let (mut random, day) = (Rng::with_seed(seed), BEFORE_CHANGES[seed as usize % 2]);
        let (rota, start) = (Rota::random(&mut random, day), format!("{}T00:00Z", date(day)));
        let content = content(&numbered(7, &format!("{ANIMATED}, when: {}", rota.written())));
        let (mut viewer, mut since) = (Viewer::new(&content, &start, false), 0.0);
        let holds = |minute| rota.holds(day * 24 * 60 + minute);
        for minute in 0..MINUTES {
            let (seconds, changes) = (60.0 * minute as f64, minute > 0 && holds(minute) != holds(minute - 1));
            assert_eq!(viewer.scene.next_wake() <= Time::from_secs(seconds), changes, "seed {seed}, minute {minute}");
            since = if changes { seconds } else { since };
            let expected = if holds(minute) { (vec![7], vec![since]) } else { Default::default() };
            assert_eq!((viewer.play(seconds), viewer.starts(seconds)), expected, "seed {seed}, minute {minute}");
            if random.u16(..1500) == 0 {
                let mut fresh = Viewer::new(&content, &start, false);
                assert_eq!((fresh.jump(seconds), fresh.starts(seconds)), expected, "seed {seed}, minute {minute}");
            }
        }
    }
}

#[test]
fn a_playlist_keeps_to_its_schedules_live_and_after_any_jump() {
    for seed in 0..40 {
        let (mut random, day) = (Rng::with_seed(seed), BEFORE_CHANGES[seed as usize % 2]);
        let [nest, rotas @ ..] = [(); 5].map(|()| Rota::random(&mut random, day));
        let lengths = [(); 5].map(|()| random.i64(5..40));
        let [a, b, c, d] = [0, 1, 2, 3]
            .map(|at| numbered(at as u32 + 1, &format!("duration: {}m, when: {}", lengths[at], rotas[at].written())));
        let fallback =
            (seed % 4 < 2).then(|| format!("fallback: {}", numbered(5, &format!("duration: {}m", lengths[4]))));
        let content = content(&format!(
            "{{ type: playlist, transition: none,
                items: [{a}, {{ type: playlist, when: {}, items: [{b}, {c}] }}, {d}], {} }}",
            nest.written(),
            fallback.clone().unwrap_or_default()
        ));
        let start = format!("{}T00:00Z", date(day));
        let (mut live, mut jumper) = (Viewer::new(&content, &start, true), Viewer::new(&content, &start, false));
        let (mut current, mut left) = (None::<usize>, 0);
        for minute in 0..MINUTES {
            let now = day * 24 * 60 + minute;
            let due = |at: usize| rotas[at].holds(now) && (at.is_multiple_of(3) || nest.holds(now));
            let plays = |at: usize| if at == 4 { fallback.is_some() && !(0..4).any(due) } else { due(at) };
            if left == 0 || !current.is_some_and(plays) {
                let from = current.map_or(0, |at| at + 1);
                current = (from..from + 5).map(|at| at % 5).find(|&at| plays(at));
                left = current.map_or(1, |at| lengths[at]);
            }
            left -= 1;
            let (seconds, expected) = (60.0 * minute as f64, Vec::from_iter(current.map(|at| at as u32 + 1)));
            assert_eq!(live.play(seconds), expected, "seed {seed}, minute {minute}");
            if random.u16(..1000) == 0 {
                assert_eq!(jumper.jump(seconds), expected, "seed {seed}, minute {minute}");
                assert_eq!(Viewer::new(&content, &start, true).jump(seconds), expected, "seed {seed}, minute {minute}");
            }
        }
    }
}

#[test]
fn an_entry_ends_with_its_schedule_by_the_next_ones_transition() {
    let sign = Sign::new(&show(
        "{ type: playlist, duration: 1h, items: [
            { type: rect, color: red, when: { hours: '07:00-11:00' } }, { type: rect, color: blue }] }",
    ));
    for (at, color) in [("59.9", RED), ("60.25", mix(RED, BLUE, 0.25)), ("61", BLUE), ("400d", BLUE)] {
        let now = if at == "400d" { "2027-06-01T12:00:00Z" } else { MORNING };
        assert_picture(&sign.render(&format!("--size 16x16 --now {now} --at {at}")), 1, |_, _| color);
    }
}

#[test]
fn all_that_is_scheduled_follows_a_step_of_the_clock_at_once() {
    let entries = [numbered(2, "when: { hours: '07:00-11:00' }"), numbered(3, LUNCH)].join(",");
    let items = format!(
        "{}, {}, {{ type: playlist, duration: 1h, transition: none, items: [{entries}] }}",
        numbered(1, &format!("{LUNCH}, {ANIMATED}")),
        numbered(4, &format!("when: {{ dates: ..2027-06-01 }}, {ANIMATED}"))
    );
    let mut viewer = Viewer::new(&content(&items), MORNING, true);
    assert_eq!(viewer.play(5.0), [4, 2]);
    viewer.start += hours(2.0);
    viewer.jump(10.0);
    assert_eq!((viewer.play(10.2), viewer.starts(10.2)), (vec![1, 4, 3], vec![10.0, 0.0]));
    viewer.start += hours(48.0 + 6.0);
    assert!(viewer.jump(20.0).is_empty());
    viewer.start -= hours(48.0 + 8.0);
    assert_eq!(viewer.jump(30.0), [4, 2]);
    assert_eq!([viewer.play(59.9), viewer.play(60.0)], [vec![4, 2], vec![1, 4, 3]]);
}

#[test]
fn a_clock_shows_the_new_time_when_it_is_set() {
    let content = content("{ type: clock, font_size: 8 }");
    let mut viewer = Viewer::new(&content, MORNING, true);
    viewer.play(5.0);
    let revision = viewer.scene.graph().revision();
    viewer.start += hours(1.0 + 1.0 / 120.0);
    viewer.jump(10.0);
    assert_ne!(viewer.scene.graph().revision(), revision);
    assert!((29.0..=30.0).contains(&viewer.scene.next_wake().secs()), "the minute now ends 30 s sooner");
}

#[test]
fn with_no_idea_of_the_time_only_unscheduled_items_play() {
    let always = "when: { days: mon-sun }";
    let entries = [numbered(2, always), numbered(3, "")].join(",");
    let items = format!("{}, {{ type: playlist, transition: none, items: [{entries}] }}", numbered(1, always));
    let mut viewer = Viewer::new(&content(&items), "1970-01-01T00:00:00Z", true);
    assert_eq!([0.0, 15.0, 25.0].map(|seconds| viewer.play(seconds)), [[3]; 3]);
    viewer.start = MORNING.parse().unwrap();
    viewer.jump(30.0);
    assert_eq!(viewer.play(31.0), [1, 2]);
}

#[test]
fn a_returning_picture_is_loaded_ahead_or_else_waited_for() {
    let sign = Sign::new(&show(&format!("{{ type: image, source: a.png, {LUNCH} }}"))).with_numbered("a.png", 9);
    let mut viewer = Viewer::new(&sign.content(), MORNING, true);
    assert_eq!((viewer.play(50.0), viewer.loads), (vec![], 0));
    assert_eq!((viewer.play(59.9), viewer.loads), (vec![], 1));
    assert!(viewer.scene.update(viewer.moment(Time::from_secs(60.0))));
    assert_eq!((viewer.shown(60.0), viewer.scene.awaits_return()), (vec![9], false));

    let image = format!("{{ type: image, source: {}, {LUNCH} }}", sign.path("a.png").display());
    for item in [format!("{{ type: playlist, items: [{image}] }}"), image] {
        let mut viewer = Viewer::new(&content(&item), MORNING, true);
        viewer.play(5.0);
        viewer.start += hours(1.0);
        viewer.scene.update(viewer.moment(Time::from_secs(10.0)));
        assert!(viewer.scene.awaits_return());
        assert_eq!((viewer.jump(10.1), viewer.scene.awaits_return()), (vec![9], false));
    }
}

#[test]
fn a_show_falls_back_while_nothing_is_due_or_playable() {
    for item in [numbered(1, LUNCH), format!("{{ type: playlist, items: [{}] }}", numbered(1, LUNCH))] {
        let show = show(&format!("{item}, {{ type: image, source: bad.png }}"));
        let sign = Sign::new(&show.replacen('{', &format!("{{ fallback: {},", numbered(2, "")), 1));
        let sign = sign.with_file("bad.png", "no picture");
        let mut viewer = Viewer::new(&sign.content(), MORNING, true);
        let seen = [0.0, 59.99, 60.0, 10_859.99, 10_860.0].map(|seconds| viewer.play(seconds));
        assert_eq!(seen, [[2], [2], [1], [1], [2]]);
    }
}

#[test]
fn a_playlist_that_runs_out_on_a_black_screen_leaves_a_small_clock() {
    let list = format!("items: [{{ type: playlist, items: [{{ type: rect, color: blue, {LUNCH} }}] }}]");
    let render = |keys: &str, at: u32| {
        let sign = Sign::new(&format!("{{ timezone: Europe/Berlin, {list}, {keys} }}"));
        sign.render(&format!("--size 640x360 --now {MORNING} --at {at}"))
    };
    let (amount, [x, y]) = ink(&render("", 0));
    assert!(amount > 20.0 && x > 560.0 && y > 320.0, "{amount} at {x},{y}");
    assert_picture(&render("", 60), 0, |_, _| BLUE);
    assert_picture(&render("fallback: []", 0), 0, |_, _| BLACK);
    assert_picture(&render("background: lime", 0), 0, |_, _| GREEN);
}

#[test]
fn an_estimate_counts_what_is_not_due_now() {
    let needs = |keys: &str| {
        let sign = Sign::new(&format!("{{ items: [{{ type: image, source: a.png, {keys} }}] }}"));
        let sign = sign.with_picture("a.png", [640, 360], |_, _| RED);
        placard::runtime::estimate(&sign.content(), [640, 360].into(), board(2048, 100.0)).unwrap().wanted.memory.peak
    };
    assert_eq!(needs("when: { dates: 07-04, hours: '03:00-03:01' }"), needs(""));
    assert!(needs("visible: false") < needs(""));
}
