//! Which rows a list has, and where actions take it.

use crate::kiosk::{extent, kiosk, kiosk_with, taps};
use crate::lists::{ROW, drag, offset, row_at};
use crate::recording::panel;
use crate::sign::{RED, Sign};

const BUTTON: [i32; 2] = [390, 10];

/// A list with a button in its top right corner.
fn steered(list: &str, row: &str, actions: &str) -> Sign {
    kiosk_with(
        "state: { count: 10000 }",
        &format!(
            "{{ type: scroll, id: list, bar: none, items: [{{ {ROW}, for_each: range(state.count), {row} }}], {list} }},
             {{ type: group, x: 380, height: 20, on_tap: {actions} }}"
        ),
    )
}

fn settled(sign: &Sign, presses: usize) -> image::RgbImage {
    sign.render(&(taps(&vec![BUTTON; presses]) + " --at 9s"))
}

#[test]
fn actions_go_to_a_row() {
    let after = |actions| offset(&settled(&steered("", "height: 50", actions), 1));
    assert_eq!(after("{ scroll: last }"), 500_000 - 300);
    assert_eq!(after("{ scroll: 5001, target: list }"), 250_000);
    assert_eq!(after("{ scroll: 99999 }"), 500_000 - 300);
    assert_eq!(after("[{ scroll: last }, { scroll: first }]"), 0);
    let next = after("{ scroll: next }");
    assert!((151..=300).contains(&next), "{next}");
    assert_eq!(after("{ scroll: previous }"), 0);
}

#[test]
fn few_of_ten_thousand_rows_are_built() {
    let printed = steered("", "height: 50", "{ scroll: 5001 }").stdout("inspect . --tap 390,10 --at 5s");
    let built = printed.lines().filter(|line| line.trim_start().starts_with("rect")).count();
    assert!((6..40).contains(&built), "{printed}");
}

#[test]
fn rows_may_differ_in_height() {
    const ROWS: &str = "height: '{{ 20 + item % 3 * 30 }}'";
    // 5000 is 80 high and 5001 is 20. 9999 is 20.
    let picture = settled(&steered("", ROWS, "{ scroll: 5001 }"), 1);
    assert_eq!([0, 79, 80, 99, 100].map(|y| row_at(&picture, 9, y).unwrap()), [5000, 5000, 5001, 5001, 5002]);
    let picture = settled(&steered("", ROWS, "{ scroll: last }"), 1);
    assert_eq!([299, 280, 279].map(|y| row_at(&picture, 9, y)), [9999, 9999, 9998].map(Some));
}

#[test]
fn rows_that_were_never_measured_follow_the_finger_too() {
    let sign = steered("", "height: '{{ 20 + item % 3 * 30 }}'", "{ scroll: 5001 }");
    let path = [[3000, 9, 10], [3100, 9, 30], [3200, 9, 30], [3700, 9, 280], [4500, 9, 280]];
    let recording = panel().tap(0, BUTTON).stroke(&path);
    let top = |time| {
        let picture = sign.look(&recording, time);
        (0..300).find(|&y| row_at(&picture, 9, y) == Some(5000)).unwrap()
    };
    assert_eq!(top(4000) - top(3150), 250);
}

#[test]
fn hidden_rows_leave_no_gap() {
    let picture = steered("gap: 10", "height: 50, visible: '{{ item % 100 == 0 }}'", "{ scroll: last }").render("");
    assert_eq!([0, 55, 60, 120, 289].map(|y| row_at(&picture, 9, y)), [Some(0), None, Some(100), Some(200), Some(400)]);
}

#[test]
fn the_last_row_is_the_last_that_is_visible() {
    let picture = settled(&steered("", "height: 50, visible: '{{ item < 20 }}'", "{ scroll: last }"), 1);
    assert_eq!(offset(&picture), 20 * 50 - 300);
}

#[test]
fn gap_and_padding_hold_at_both_ends() {
    let sign = steered("gap: 10, padding: 20", "height: 50", "{ scroll: last }");
    assert_eq!(extent(&sign.render(""), [1, 0, 200]), Some([20, 80, 360, 50]));
    assert_eq!(extent(&settled(&sign, 1), [15, 39, 200]), Some([20, 230, 360, 50]));
}

#[test]
fn a_grid_has_columns() {
    let sign = steered("layout: grid, columns: 4", "height: 50", "{ scroll: last }");
    assert_eq!(sign.after(&drag(120).tap(2000, [250, 60]), 3000), "count=10000 row=14");
    assert_eq!(extent(&settled(&sign, 1), [15, 39, 200]), Some([300, 250, 100, 50]));
}

#[test]
fn a_list_that_shrinks_comes_back_to_its_rows() {
    for (count, wanted) in [(20, 700), (3, 0)] {
        let actions = format!(
            "[{{ if: state.moved, set: {{ count: {count} }} }},
              {{ if: not state.moved, scroll: last, set: {{ moved: true }} }}]"
        );
        assert_eq!(offset(&settled(&steered("", "height: 50", &actions), 2)), wanted);
    }
}

#[test]
fn a_list_stays_where_it_is_when_it_grows() {
    let sign = steered("", "height: 50", "{ add: { count: 5 } }");
    assert_eq!(offset(&sign.look(&drag(220).tap(2000, BUTTON), 3000)), offset(&sign.look(&drag(220), 3000)));
}

#[test]
fn an_action_can_add_a_row_and_go_to_it() {
    let sign = steered("", "height: 50", "{ add: { count: 5 }, scroll: last }");
    assert_eq!(offset(&sign.render("--state count=10 --tap 390,10 --at 5s")), 15 * 50 - 300);
}

#[test]
fn a_list_in_a_column_takes_what_is_left() {
    let sign = kiosk(
        "{ type: group, layout: column, items: [{ type: rect, height: 40, shrink: 0 },
            { type: scroll, bar: none, items: [{ type: rect, color: red, height: 50, for_each: range(50) }] },
            { type: rect, height: 60, shrink: 0 }] }",
    );
    assert_eq!(extent(&sign.render(""), RED), Some([0, 40, 400, 200]));
}

#[test]
fn rows_beyond_its_box_are_not_touched() {
    let sign = steered("height: 120", "height: 50", "{ scroll: last }");
    assert_eq!([110, 130].map(|y| sign.tapped(&[[9, y]])), ["count=10000 row=2", "count=10000"]);
}
