//! Items that move to what a new description or layout gives them.

use placard::units::Time;

use crate::boxes::*;
use crate::sign::*;

const GLIDE: &str = "glide: { duration: 1s, easing: linear }";

fn change(player: &mut Player, items: &str, seconds: f64) {
    player.0.set_content(sign(items).content(), Time::from_secs(seconds));
    player.step(seconds);
}

fn dot(keys: &str) -> String {
    format!("{{ type: rect, width: 20, height: 20, {GLIDE}, {keys} }}")
}

#[test]
fn it_sets_out_from_where_it_is_and_needs_the_main_thread_only_at_the_end() {
    let mut player = sign(&dot("x: 0")).player([400, 200]);
    player.step(0.0);
    change(&mut player, &dot("x: 200"), 1.0);
    assert_eq!(player.0.scene().next_wake(), Time::from_secs(2.0));
    assert_eq!(ink(&player.at(1.25)).1, [60.0, 10.0]);
    // Another change on the way leaves the first on its course.
    change(&mut player, &dot("x: 200, y: 100"), 1.25);
    assert_eq!(ink(&player.at(1.5)).1, [110.0, 35.0]);
    change(&mut player, &dot("x: 20, y: 100"), 1.5);
    assert_eq!(ink(&player.at(2.0)).1, [70.0, 85.0]);
    assert_eq!(ink(&player.at(2.5)).1, [30.0, 110.0]);
    assert_eq!(player.0.next_change(), Time::NEVER);
}

#[test]
fn colour_opacity_scale_and_rotation_glide() {
    let halfway = |from, to| {
        let mut player = sign(&dot(from)).player([400, 200]);
        player.step(0.0);
        change(&mut player, &dot(to), 1.0);
        player.at(1.5)
    };
    let square = |color| move |x, y| if within(x, y, [0, 0, 20, 20]) { color } else { BLACK };
    assert_picture(&halfway("color: red", "color: blue"), 1, square(mix(RED, BLUE, 0.5)));
    assert_picture(&halfway("opacity: 1", "opacity: 0"), 1, square(mix(BLACK, WHITE, 0.5)));
    assert!((ink(&halfway("scale: 1", "scale: 0")).0 - 100.0).abs() < 1.0);
    let turned = halfway("anchor: center", "anchor: center, rotation: 90");
    assert_eq!([turned.get_pixel(211, 100).0, turned.get_pixel(209, 109).0], [WHITE, BLACK]);
}

#[test]
fn what_has_shrunk_to_nothing_is_gone() {
    let mut player = sign(&dot("scale: 1")).player([400, 200]);
    player.step(0.0);
    change(&mut player, &dot("scale: 0"), 1.0);
    assert_eq!(ink(&player.at(2.0)).0, 0.0);
    change(&mut player, &dot("scale: 1"), 3.0);
    assert!((ink(&player.at(3.5)).0 - 100.0).abs() < 1.0);
}

#[test]
fn a_size_glides_and_its_anchored_edge_stays() {
    let bar = |width| format!("{{ type: rect, anchor: top-right, width: {width}, height: 20, {GLIDE} }}");
    let mut player = sign(&bar(100)).player([400, 200]);
    player.step(0.0);
    change(&mut player, &bar(300), 1.0);
    for (time, width) in [(1.25, 150), (1.5, 200), (2.0, 300)] {
        assert_picture(
            &player.at(time),
            0,
            |x, y| if within(x, y, [400 - width, 0, width, 20]) { WHITE } else { BLACK },
        );
    }
}

#[test]
fn it_glides_once_its_entrance_is_over() {
    let entering = |y| dot(&format!("y: {y}, animate: [{{ property: y, from: -50, duration: 1s }}]"));
    let mut player = sign(&entering(20)).player([400, 200]);
    player.step(0.0);
    change(&mut player, &entering(120), 2.0);
    assert_eq!(ink(&player.at(2.5)).1, [10.0, 80.0]);
}

#[test]
fn keyed_rows_slide_to_their_new_places() {
    let list = |rows: &[u64]| {
        let row = |row: &u64| format!("<width: {}, height: 40, {GLIDE}>,", 10 * row);
        keyed(
            sign(&group("layout: column, gap: 20", &rows.iter().map(row).collect::<String>())).content(),
            rows.to_vec(),
        )
    };
    let mut player = sign("").player([400, 200]);
    player.0.set_content(list(&[1, 2, 3]), Time::ZERO);
    player.step(0.0);
    player.0.set_content(list(&[2, 3, 4]), Time::from_secs(1.0));
    player.step(1.0);
    for (time, rise) in [(1.25, 15), (2.0, 60)] {
        let rows = [[0, 60 - rise, 20, 40], [0, 120 - rise, 30, 40], [0, 120, 40, 40]];
        assert_picture(
            &player.at(time),
            0,
            |x, y| if rows.iter().any(|&row| within(x, y, row)) { WHITE } else { BLACK },
        );
    }
}
