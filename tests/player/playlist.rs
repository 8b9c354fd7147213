use placard::graph::{Graph, NodeId};
use placard::scene::{Moment, Panel, Rotation, Scene};
use placard::units::Time;

use crate::sign::*;

const DAY: f64 = 86_400.0;

fn plain(sign: Sign, pictures: &[(&str, [u8; 3])]) -> Sign {
    pictures.iter().fold(sign, |sign, &(name, color)| sign.with_picture(name, [32, 18], |_, _| color))
}

#[test]
fn a_folder_plays_in_natural_order_with_one_second_fades() {
    let sign = plain(Sign::empty(), &[("a10.png", BLUE), ("A2.png", GREEN), ("a1.png", RED)]);
    let mut player = sign.player([64, 36]);
    let expected = [
        (0.0, RED),
        (10.0, RED),
        (10.25, mix(RED, GREEN, 0.25)),
        (11.0, GREEN),
        (20.5, mix(GREEN, BLUE, 0.5)),
        (30.75, mix(BLUE, RED, 0.75)),
        (400.0 * DAY + 10.5, mix(RED, GREEN, 0.5)),
    ];
    for (time, color) in expected {
        assert_picture(&player.at(time), 1, |_, _| color);
        assert_picture(&sign.render(&format!("--size 64x36 --at {time}")), 1, |_, _| color);
    }
}

#[test]
fn every_frame_through_cuts_shows_one_whole_entry_and_none_is_drawn_between() {
    let show = "{ items: [{ type: folder, source: ., duration: 500ms, transition: none }] }";
    let sign = plain(Sign::new(show), &[("1.png", RED), ("2.png", GREEN), ("3.png", BLUE)]);
    let mut player = sign.player([64, 36]);
    for frame in 0..200 {
        let time = f64::from(frame) / 50.0;
        assert_eq!(player.step(time), frame % 25 == 0, "at {time}");
        assert_picture(&player.at(time), 0, |_, _| [RED, GREEN, BLUE][frame as usize / 25 % 3]);
    }
}

#[test]
fn a_slide_is_not_drawn_again_until_the_next_fades_in() {
    let sign = Sign::empty().with_picture("1.png", [90, 30], |_, _| RED).with_picture("2.png", [30, 90], |_, _| BLUE);
    let mut player = sign.player([64, 36]);
    let drawn: Vec<u32> = (0..80).filter(|&quarter| player.step(f64::from(quarter) / 4.0)).collect();
    assert_eq!(drawn, [0, 41, 42, 43, 44]);
}

#[test]
fn a_cross_fade_is_the_mix_of_the_pictures_before_and_after() {
    let layout =
        "{ type: rect, color: red, width: 60, opacity: 0.8, items: [{ type: rect, color: blue, x: 30, y: 20 }] }";
    let entries = ["{ type: image, source: wide.png }", "{ type: image, source: tall.png }", layout, "{ type: rect }"];
    let under = "{ type: rect, gradient: 'linear-gradient(orange, purple)' },";
    for (under, keys) in [("", ""), (under, ""), ("", "opacity: 0.6,"), (under, "x: 10, width: 70, clip: true,")] {
        let playlist = format!("{{ type: playlist, {keys} duration: 2s, items: [{}] }}", entries.join(", "));
        let sign = Sign::new(&format!("{{ size: [100, 60], background: teal, items: [{under} {playlist}] }}"))
            .with_picture("wide.png", [100, 30], |_, _| GREEN)
            .with_picture("tall.png", [20, 60], |_, _| BLUE);
        let mut player = sign.player([100, 60]);
        for change in [2.0, 4.0, 6.0, 8.0] {
            let [before, early, late, after] = [-0.1, 0.25, 0.99, 1.0].map(|offset| player.at(change + offset));
            assert_ne!(before, after);
            for (image, along) in [(early, 0.25), (late, 0.99)] {
                assert_picture(&image, 3, |x, y| mix(before[(x, y)].0, after[(x, y)].0, along));
            }
        }
    }
}

#[test]
fn photos_of_different_shapes_cross_fade_without_an_extra_pass() {
    let sign = Sign::empty().with_picture("1.png", [90, 30], |_, _| RED).with_picture("2.png", [30, 90], |_, _| BLUE);
    assert!(!sign.stdout("inspect . --at 10.5s").contains("Batches of layer"));
}

#[test]
fn an_entrys_time_starts_with_its_turn() {
    let sign = Sign::new(
        "size: [8, 8]
items:
  - type: playlist
    transition: none
    items:
      - { type: rect, color: red, duration: 3s }
      - { type: rect, color: black, duration: 2s, animate: [{ property: color, to: white, duration: 2s }] }",
    );
    let mut player = sign.player([8, 8]);
    for (time, color) in [(2.9, RED), (3.5, [64; 3]), (5.0, RED), (9.0, [128; 3]), (400.0 * DAY + 4.5, [191; 3])] {
        assert_picture(&player.at(time), 1, |_, _| color);
    }
}

#[test]
fn a_bad_file_gives_up_its_turn_and_is_logged_once() {
    let sign = plain(Sign::empty(), &[("2.png", RED), ("4.png", BLUE)])
        .with_picture("3.jpg", [300, 300], |x, y| [(x * y) as u8; 3]);
    let whole = std::fs::read(sign.path("3.jpg")).unwrap();
    let sign = sign.with_file("3.jpg", &whole[..whole.len() / 2]).with_file("1.png", "not a picture");
    for (at, color) in [(0, RED), (15, BLUE), (25, RED), (115, BLUE)] {
        assert_picture(&sign.render(&format!("--size 64x36 --at {at}")), 0, |_, _| color);
    }
    let log = String::from_utf8(sign.run("render . -o .out.png --at 200s").stderr).unwrap();
    assert_eq!(["1.png", "3.jpg"].map(|name| log.lines().filter(|line| line.contains(name)).count()), [1, 1], "{log}");
}

#[test]
fn a_bad_file_leaves_no_blank_turn_however_it_is_wrapped() {
    for entries in [
        "{ type: folder, source: ., clip: true }",
        "{ type: folder, source: ., items: [{ type: rect, width: 0 }] }",
        "{ type: image, source: 1.png }, { type: group, items: [{ type: image, source: 2.png }] },
         { type: group, items: [{ type: image, source: 2.png }, { type: image, source: 3.png }] }",
    ] {
        let sign = Sign::new(&format!("{{ items: [{{ type: playlist, items: [{entries}] }}] }}"));
        let sign = plain(sign, &[("1.png", RED), ("3.png", BLUE)]).with_file("2.png", "not a picture");
        let mut player = sign.player([64, 36]);
        for (time, color) in [(5.0, RED), (15.0, BLUE), (25.0, RED)] {
            assert_picture(&player.at(time), 0, |_, _| color);
        }
    }
}

#[test]
fn a_pause_beside_a_bad_file_is_not_taken_for_an_empty_show() {
    let entries = "{ type: image, source: bad.png }, { type: group }, { type: rect, color: red }";
    let sign = Sign::new(&format!("{{ items: [{{ type: playlist, items: [{entries}] }}] }}"));
    let sign = sign.with_file("bad.png", "not a picture");
    let mut player = sign.player([64, 36]);
    assert_picture(&player.at(0.0), 0, |_, _| BLACK);
    assert_picture(&player.at(15.0), 0, |_, _| RED);
}

#[test]
fn one_still_picture_never_changes() {
    let sign = plain(Sign::empty(), &[("only.png", RED)]);
    let mut player = sign.player([64, 36]);
    assert!(player.step(0.0));
    assert_eq!(player.0.next_change(), Time::NEVER);
}

/// The windows of the nodes that show an entry: when each starts, if not already, and when it ends.
fn turns(graph: &Graph, id: NodeId) -> Vec<(Time, Time)> {
    let window = graph.node(id).window;
    let own = (window != Default::default()).then_some((window.start.max(Time::ZERO), window.end));
    own.into_iter().chain(graph.children(id).flat_map(|child| turns(graph, child))).collect()
}

#[test]
fn a_slide_that_loads_late_waits_while_the_one_before_stays() {
    let sign = plain(Sign::empty(), &[("1.png", RED), ("2.png", BLUE)]);
    let panel = Panel {
        size: [64, 36].into(),
        framing: Rotation::default().into(),
        max_texture_side: 2048,
        quality: Default::default(),
        largest_picture: usize::MAX,
    };
    let mut scene = Scene::new(sign.content(), panel, || {}).unwrap();
    let at = |seconds| Moment { now: Time::from_secs(seconds), wall: jiff::Timestamp::UNIX_EPOCH, live: true };
    assert!(!scene.update(at(0.0)), "nothing is complete before the first picture");
    scene.wait_for_worker();
    assert!(scene.update(at(0.0)));
    assert_eq!(turns(scene.graph(), scene.graph().root()), [], "the first stays until the second is ready");

    // The second was due at 10 s, and is seen to be ready only at 14 s.
    scene.wait_for_worker();
    scene.update(at(14.0));
    let [(_, first_ends), (second_starts, _)] = turns(scene.graph(), scene.graph().root())[..] else { panic!() };
    assert!((14.0..14.5).contains(&second_starts.secs()));
    assert_eq!(first_ends, second_starts + Time::from_secs(1.0));
}

#[test]
fn a_picture_that_was_away_for_a_while_comes_back() {
    let sign = plain(Sign::empty(), &[("1.png", RED), ("2.png", BLUE)]);
    let panel = Panel {
        size: [64, 36].into(),
        framing: Rotation::default().into(),
        max_texture_side: 2048,
        quality: Default::default(),
        largest_picture: usize::MAX,
    };
    let mut scene = Scene::new(sign.content(), panel, || {}).unwrap();
    let settle = |scene: &mut Scene, now| {
        let moment = Moment { now, wall: jiff::Timestamp::UNIX_EPOCH, live: true };
        scene.update(moment);
        while scene.wait_for_worker() {
            scene.update(moment);
        }
        turns(scene.graph(), scene.graph().root()).len()
    };
    std::fs::rename(sign.path("2.png"), sign.path("away")).unwrap();
    assert_eq!([0.0, 10.0].map(|now| settle(&mut scene, Time::from_secs(now))), [0, 0], "the first stays");

    std::fs::rename(sign.path("away"), sign.path("2.png")).unwrap();
    let retry = scene.next_wake();
    assert_eq!(retry, Time::from_secs(60.0));
    assert_eq!(settle(&mut scene, retry), 2, "the second fades in over it");
}
