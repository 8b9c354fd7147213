//! How a list moves.

use image::RgbImage;

use crate::kiosk::{assert_near, extent, kiosk};
use crate::recording::{Recording, mouse, panel, stroke};
use crate::sign::{BLACK, RED, Sign};

/// Keys for a row whose colour tells its number, and which a tap reports.
pub(crate) const ROW: &str = "type: rect, color: 'rgb({{ item % 256 }}, {{ item // 256 }}, 200)', pressed: none, \
                              on_tap: { set: { row: '{{ item }}' } }";

pub(crate) fn row_at(image: &RgbImage, x: u32, y: u32) -> Option<i32> {
    let [low, high, blue] = image[(x, y)].0;
    (blue == 200).then(|| i32::from(high) * 256 + i32::from(low))
}

/// How far a list of rows that are 50 high has come. It is negative before its start.
pub(crate) fn offset(image: &RgbImage) -> i32 {
    let edge = (1..300).find(|&y| image[(20, y)] != image[(20, 0)]).unwrap();
    row_at(image, 20, edge + 2).unwrap() * 50 - edge as i32
}

fn list(count: u32, keys: &str) -> Sign {
    kiosk(&format!("{{ type: scroll, bar: none, items: [{{ {ROW}, for_each: range({count}), height: 50 }}], {keys} }}"))
}

/// Upwards by 150 pixels, at 1,500 a second.
fn fling() -> Recording {
    stroke(&[[0, 200, 250], [100, 200, 100]])
}

/// Upwards, with a rest before it lifts.
pub(crate) fn drag(by: i32) -> Recording {
    stroke(&[[0, 20, 280], [500, 20, 280 - by], [900, 20, 280 - by]])
}

#[test]
fn it_follows_a_finger_to_the_pixel_and_presses_nothing() {
    let sign = list(100, "");
    let path =
        stroke(&[[0, 9, 280], [400, 9, 180], [500, 9, 180], [700, 9, 43], [800, 9, 43], [900, 9, 74], [1300, 9, 74]]);
    let [first, second, third, rest] = [450, 750, 1000, 3000].map(|time| offset(&sign.look(&path, time)));
    // It may leave out the way that tells a drag from a tap.
    assert!((95..=100).contains(&first), "{first}");
    assert_eq!([second - first, third - first, rest - first], [137, 106, 106]);
    assert_eq!(sign.after(&path, 3000), "");
    assert_eq!(sign.after(&path.tap(2000, [9, 20]), 3000), "row=4");
}

#[test]
fn a_fling_runs_on_and_slows_to_a_stop() {
    let sign = list(1000, "");
    let [a, b, c, d, end, later] = [100, 120, 400, 700, 8000, 9000].map(|time| offset(&sign.look(&fling(), time)));
    assert_near(f64::from(b - a), 30.0, 5.0);
    assert!(c - a > d - c && d > c && end > d && later == end, "{:?}", [a, c, d, end, later]);
}

#[test]
fn a_finger_stops_a_running_list_and_presses_nothing() {
    let (sign, caught) = (list(1000, ""), fling().tap(300, [200, 150]));
    assert_near(offset(&sign.look(&caught, 3000)).into(), offset(&sign.look(&fling(), 300)).into(), 1.0);
    assert_eq!(sign.after(&caught, 3000), "");
    assert!(sign.after(&caught.tap(500, [200, 150]), 3000).starts_with("row="));
}

#[test]
fn it_gives_at_its_start_and_springs_back() {
    let (sign, pull) = (list(100, ""), stroke(&[[0, 200, 50], [300, 200, 250], [900, 200, 250]]));
    let [held, back, rest] = [800, 980, 3000].map(|time| offset(&sign.look(&pull, time)));
    assert!(-190 < held && held < back && back < 0 && rest == 0, "{:?}", [held, back, rest]);
}

#[test]
fn a_fling_bounces_off_the_end() {
    let sign = list(10, "");
    assert!([200, 260].iter().any(|&time| sign.look(&fling(), time)[(20, 298)].0 == BLACK));
    assert_eq!(offset(&sign.look(&fling(), 4000)), 10 * 50 - 300);
}

#[test]
fn it_snaps_to_the_nearest_row() {
    assert_eq!(offset(&list(100, "snap: start").look(&drag(115), 3000)), 100);
    assert_eq!(offset(&list(100, "snap: start").look(&drag(140), 3000)), 150);
    assert_eq!(offset(&list(100, "snap: start").look(&fling(), 8000)) % 50, 0);
    assert_eq!(offset(&list(100, "snap: center").look(&drag(120), 3000)), 125);
    assert_eq!(offset(&list(100, "snap: end, height: 290").look(&drag(120), 3000)), 110);
}

#[test]
fn a_carousel_moves_by_one_for_each_flick() {
    let sign = kiosk(&format!(
        "{{ type: scroll, layout: row, snap: start, items: [{{ {ROW}, for_each: range(5), width: 100% }}] }}"
    ));
    let page = |recording: &Recording| {
        let picture = sign.look(recording, 5000);
        assert_eq!(row_at(&picture, 0, 100), row_at(&picture, 399, 100));
        row_at(&picture, 0, 100).unwrap()
    };
    let hard = stroke(&[[0, 380, 150], [50, 80, 150]]);
    assert_eq!(page(&hard), 1);
    assert_eq!(page(&stroke(&[[0, 300, 150], [60, 250, 150]])), 1);
    assert_eq!(page(&stroke(&[[0, 300, 150], [500, 200, 150], [900, 200, 150]])), 0);
    assert_eq!(page(&hard.clone().stroke(&[[200, 380, 150], [250, 80, 150]])), 2);
    assert_eq!(page(&hard.stroke(&[[2000, 80, 150], [2050, 380, 150]])), 0);
}

#[test]
fn a_list_inside_another_takes_drags_along_itself() {
    let inner =
        format!("{{ type: scroll, layout: row, height: 200, items: [{{ {ROW}, for_each: range(20), width: 100 }}] }}");
    let sign = kiosk(&format!("{{ type: scroll, items: [{inner}, {{ type: rect, height: 900 }}] }}"));
    let across = sign.look(&stroke(&[[0, 350, 150], [500, 100, 130], [900, 100, 130]]), 2000);
    assert_eq!(row_at(&across, 10, 190), Some(2));
    let up = sign.look(&stroke(&[[0, 350, 150], [500, 330, 50], [900, 330, 50]]), 2000);
    assert_eq!([row_at(&up, 90, 90), row_at(&up, 90, 110)], [Some(0), None]);
}

#[test]
fn a_row_can_be_swiped_across_a_list() {
    let row = format!(
        "{{ {ROW}, for_each: range(99), height: 50, on_swipe: {{ left: {{ set: {{ gone: '{{{{ item }}}}' }} }} }} }}"
    );
    let sign = kiosk(&format!("{{ type: scroll, items: [{row}] }}"));
    assert_eq!(sign.after(&stroke(&[[0, 300, 125], [200, 100, 120]]), 900), "gone=2");
}

#[test]
fn a_list_that_is_turned_and_scaled_follows_the_finger() {
    let sign = list(100, "rotation: 180, scale: 0.5");
    // Down by 100 pixels is up by 200 of its own, and then its middle is 350 from its start.
    let path = stroke(&[[0, 200, 90], [500, 200, 190], [900, 200, 190]]);
    assert_eq!(sign.after(&path.tap(1500, [200, 138]), 2000), "row=7");
}

#[test]
fn a_wheel_moves_it_and_stops_at_its_start() {
    let (sign, down) = (list(100, ""), mouse().motion(0, [1, 1]).wheel(100, -1));
    let notch = offset(&sign.look(&down, 2000));
    assert!(notch > 0, "{notch}");
    assert_near(offset(&sign.look(&down.clone().wheel(120, -2), 2000)).into(), f64::from(3 * notch), 2.0);
    assert_eq!(offset(&sign.look(&down.wheel(500, 5), 2000)), 0);
}

#[test]
fn a_second_finger_does_not_move_it() {
    let (sign, both) = (list(100, ""), drag(100).stroke(&[[200, 300, 50], [600, 300, 250]]));
    assert_eq!(offset(&sign.look(&both, 3000)), offset(&sign.look(&drag(100), 3000)));
    assert_eq!(sign.after(&drag(100).tap(600, [300, 50]), 3000), "");
}

#[test]
fn a_long_press_in_it_is_given_up_for_a_drag() {
    let sign = kiosk("{ type: scroll, items: [{ type: rect, height: 900, on_long_press: { add: { n: 1 } } }] }");
    assert_eq!(sign.after(&drag(100), 2000), "");
    assert_eq!(sign.after(&panel().hold([0, 700], [9, 9]), 2000), "n=1");
}

#[test]
fn a_hard_fling_never_shows_a_hole() {
    let (sign, hard) = (list(10_000, ""), stroke(&[[0, 200, 295], [30, 200, 5]]));
    for time in [50, 150, 600] {
        let picture = sign.look(&hard, time);
        let first = row_at(&picture, 9, 0).unwrap();
        assert!((1..6).all(|row| row_at(&picture, 9, row as u32 * 50) == Some(first + row)), "at {time}");
    }
}

#[test]
fn its_bar_shows_how_far_it_has_come() {
    let sign = kiosk(
        "{ type: scroll, bar: red, on_tap: { scroll: last },
            items: [{ type: group, height: 50, for_each: range(24) }] }",
    );
    let [[_, top, _, length], [_, last, ..]] =
        ["", "--tap 9,9 --at 5s"].map(|it| extent(&sign.render(it), RED).unwrap());
    assert_near(length.into(), 300.0 / 4.0, 8.0);
    assert!(top < 10 && last + length > 290, "{top} {last}");
}

#[test]
fn a_drag_whose_events_are_lost_leaves_it_at_rest_within_its_ends() {
    let lost = panel().stroke(&[[0, 200, 50], [300, 200, 250], [5000, 200, 250]]).overflow(400);
    assert_eq!(offset(&list(100, "").look(&lost, 3000)), 0);
}
