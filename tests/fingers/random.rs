//! Random fingers, mice and keys on every kind of control.

use fastrand::Rng;
use placard::input::Key;

use super::*;

const SHOW: &str = "
idle: 20s
state: { page: a, rows: 300, level: 0.5, name: '', turn: 0 }
items:
  - type: pages
    page: '{{ state.page }}'
    transition: push
    on_swipe: { left: { set: { page: b } }, right: { set: { page: a } } }
    items:
      - type: group
        id: a
        items:
          - type: scroll
            width: 50%
            snap: start
            items:
              - { type: slider, bind: level, height: 40 }
              - type: scroll
                layout: row
                height: 60
                snap: center
                items: [{ type: rect, for_each: 'range(60)', width: 70%, margin: 3, color: teal, on_tap: { scroll: last } }]
              - type: rect
                for_each: range(state.rows)
                visible: '{{ item % 7 != 3 }}'
                height: '{{ 20 + item % 5 * 9 }}'
                margin: 2
                radius: 6
                color: orange
                on_tap: { set: { rows: '{{ (state.rows * 7 + item) % 400 }}' } }
                on_long_press: { set: { page: b }, focus: field }
          - { type: zoom, x: 50%, width: 50%, height: 50%, items: [{ type: rect, width: 60, height: 40, on_tap: { animate: nod } }] }
          - type: rect
            anchor: bottom-right
            width: 40%
            height: 40%
            color: purple
            rotation: '{{ state.turn % 360 }}'
            pressed: { scale: 0.9 }
            animate: [{ name: nod, property: y, keyframes: [0, -20, 0], duration: 300ms }]
            on_tap: { set: { page: b } }
            on_drag: { add: { turn: '{{ event.dx }}' } }
            on_pinch: { add: { turn: '{{ event.scale }}' } }
      - type: group
        id: b
        items:
          - { type: input, id: field, bind: name, font_size: 24, on_submit: { reset: true } }
          - type: playlist
            y: 60
            duration: 1h
            on_tap: { playlist: next }
            on_long_press: { playlist: toggle }
            on_swipe: { up: { playlist: previous }, down: { playlist: 2 } }
            items: [{ type: rect, color: red }, { type: rect, color: green }, { type: rect, color: blue }]
";

/// Events in any order, with moves and ends of contacts that were never down. Each contact is ended at last.
fn stream(random: &mut Rng) -> Vec<Report> {
    let mut places = [Vec2::ZERO; 4];
    let (mut time, mut reports) = (Time::ZERO, Vec::new());
    for _ in 0..150 {
        time = time + Time::from_millis([0, 8, 8, 16, 16, 40, 90, 600][random.usize(..8)]);
        let (id, spot) =
            (random.usize(..places.len()).min(random.usize(..places.len())), Vec2::new(random.f32(), random.f32()));
        let name = ["a", "enter", "backspace"][random.usize(..3)];
        let event = match random.u8(..24) {
            0..5 => {
                places[id] = (spot * 1.1 - 0.05) * SIZE.as_vec2();
                contact(id as u64, Phase::Down, places[id])
            }
            5..13 => {
                places[id] += (spot - 0.5) * [2.0, 40.0, 300.0][random.usize(..3)];
                contact(id as u64, Phase::Move, places[id])
            }
            13..18 => contact(id as u64, Phase::Up, places[id]),
            18 => contact(id as u64, Phase::Cancel, places[id]),
            19 => Event::Motion((spot - 0.5) * 900.0),
            20 => Event::Click([Phase::Down, Phase::Up][random.usize(..2)]),
            21 => Event::Wheel(((spot - 0.5) * 8.0).round()),
            22 => Event::Key(Key { name, text: name.parse().ok(), is_control_held: false, is_repeat: random.bool() }),
            _ => Event::Scan("4006381333931".into()),
        };
        reports.push(report(time, event));
    }
    let ends = (0..places.len()).map(|id| contact(id as u64, Phase::Cancel, places[id]));
    reports.extend(ends.chain([Event::Click(Phase::Cancel)]).map(|event| report(time, event)));
    reports
}

#[track_caller]
fn assert_alike(one: &[u8], other: &[u8], tolerance: u8, what: &str) {
    let wrong = one.iter().zip(other).filter(|(one, other)| one.abs_diff(**other) > tolerance).count();
    assert_eq!(wrong, 0, "{what}");
}

#[test]
fn nothing_stays_down_each_frame_is_whole_and_the_idle_reset_undoes_it_all() {
    let number = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let seeds = number("PLACARD_SEED").map_or(0..12 * number("PLACARD_ROUNDS").unwrap_or(1), |seed| seed..seed + 1);
    let mut untouched = visited(SHOW, Vec::new());
    untouched.show(Time::ZERO).unwrap();
    let untouched = untouched.renderer.read().unwrap().pixels;
    for seed in seeds {
        println!("seed {seed}");
        let recording = stream(&mut Rng::with_seed(seed));
        let moments: Vec<_> = recording.iter().map(|report| report.time).collect();
        let (mut player, mut has_changed) = (visited(SHOW, recording), false);
        for (index, &moment) in moments.iter().enumerate() {
            player.show(moment).unwrap();
            if index % 6 == 5 {
                let in_parts = player.renderer.read().unwrap().pixels;
                player.renderer.redraw_everything();
                player.show(moment).unwrap();
                let whole = player.renderer.read().unwrap().pixels;
                assert_alike(&in_parts, &whole, 1, &format!("a trail is left at {moment}"));
                has_changed |= whole != untouched;
            }
        }
        assert!(has_changed);
        assert_eq!(player.scene().fingers_down(), 0);
        player.show(moments[moments.len() - 1] + Time::from_secs(30.0)).unwrap();
        assert_alike(&player.renderer.read().unwrap().pixels, &untouched, 2, "the reset has left something");
        assert_eq!(player.next_change(), Time::NEVER);
    }
}
