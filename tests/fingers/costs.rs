//! What dragging and flinging cost, in counts that do not depend on timing.

use super::*;

/// A finger that lands in the frame `first`, moves by `step` in each of `frames`, and lifts.
fn stroke(first: i64, from: [f32; 2], step: [f32; 2], frames: i64) -> impl Iterator<Item = Report> {
    let at = move |frame: i64| Vec2::from(from) + Vec2::from(step) * frame as f32;
    let phases = [(0, Phase::Down)].into_iter().chain((1..=frames).map(|frame| (frame, Phase::Move)));
    phases
        .chain([(frames, Phase::Up)])
        .map(move |(frame, phase)| report(FRAME * (first + frame), contact(1, phase, at(frame))))
}

/// For each frame after the first: whether it was drawn, the bytes that it uploaded, and the items in the scene.
fn frames(mut player: Replay, count: i64) -> Vec<(bool, u64, usize)> {
    player.show(Time::ZERO).unwrap();
    let frame = |frame| {
        let before = player.renderer.gpu().counts();
        let drew = player.show(FRAME * frame).unwrap();
        (drew, (player.renderer.gpu().counts() - before).uploaded_bytes, player.scene().to_string().lines().count())
    };
    (1..=count).map(frame).collect()
}

fn list(rows: usize) -> String {
    format!(
        "items: [{{ type: scroll, bar: none, items: [{{ type: rect, for_each: 'range({rows})', height: 30, margin: 5, radius: 8 }}] }}]"
    )
}

#[test]
fn a_drag_that_brings_no_row_near_uploads_nothing() {
    let all = frames(visited(&list(10_000), stroke(1, [200.0, 250.0], [0.0, -5.0], 20).collect()), 21);
    assert!(all[1..].iter().all(|&(drew, bytes, _)| drew && bytes == 0), "{all:?}");
}

#[test]
fn flings_make_only_the_rows_that_are_about_to_enter_however_long_the_list() {
    let flings = || (0..8).flat_map(|fling| stroke(1 + fling * 20, [200.0, 280.0], [0.0, -30.0], 8)).collect();
    let [short, long] = [500, 10_000].map(|rows| frames(visited(&list(rows), flings()), 260));
    assert_eq!(short, long);
    let (drawn, uploads) =
        (long.iter().filter(|frame| frame.0).count(), long.iter().filter(|frame| frame.1 > 0).count());
    assert!(drawn > 200 && (10..drawn / 5).contains(&uploads), "{uploads} of {drawn} frames uploaded");
    // 7.5 rows fill the view, and each is two items.
    assert!(long.iter().all(|frame| frame.2 < 5 * 15), "{long:?}");
}

#[test]
fn a_slider_bound_to_a_codes_reveal_uploads_nothing() {
    let show = "state: { shown: 0 }\nitems:
      - { type: qr, text: Hello, width: 200, reveal: '{{ state.shown }}' }
      - { type: slider, y: 220, bind: shown }";
    let recording = || stroke(1, [30.0, 252.0], [8.0, 0.0], 44).collect();
    let all = frames(visited(show, recording()), 44);
    assert!(all.iter().all(|&(drew, bytes, _)| drew && bytes == 0), "{all:?}");

    let mut player = visited(show, recording());
    let dark_pixels = [0, 25, 50].map(|frame| {
        player.show(FRAME * frame).unwrap();
        let pixels = player.renderer.read().unwrap().pixels;
        let rows = pixels.chunks(4 * SIZE.x as usize).take(200);
        rows.flat_map(|row| row.chunks(4).take(200)).filter(|pixel| pixel[0] < 128).count()
    });
    assert!(dark_pixels[0] == 0 && dark_pixels.is_sorted_by(|a, b| a < b), "{dark_pixels:?}");
}

#[test]
fn a_pinch_and_a_drag_of_a_map_upload_nothing_until_the_fingers_lift() {
    let show = "items: [{ type: zoom, items: [{ type: rect, x: 100, y: 100, width: 80, height: 60, radius: 9 }] }]";
    let other = report(Time::ZERO, contact(2, Phase::Down, Vec2::new(150.0, 150.0)));
    let recording = [other].into_iter().chain(stroke(1, [180.0, 150.0], [2.0, 1.0], 30)).collect();
    let all = frames(visited(show, recording), 30);
    assert!(all[1..].iter().all(|&(drew, bytes, _)| drew && bytes == 0), "{all:?}");
}
