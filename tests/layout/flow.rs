//! Where children go in a box of 400 by 200.

use crate::boxes::*;

#[test]
fn rows_and_columns_have_gaps_padding_and_margins() {
    assert_layout(
        "layout: row, gap: 10, padding: 5 10 15 20",
        "<width: 50>, <width: 10%, height: 30, margin: [4, 8]>, <grow: 1>",
        &[[20, 5, 50, 180], [88, 9, 37, 30], [143, 5, 247, 180]],
    );
    assert_layout(
        "layout: column, gap: 6 99, padding: 5%",
        "<height: 20>, <height: 20, width: 100, margin: 0 auto>, <height: 20, margin: auto 0 0>",
        &[[20, 20, 360, 20], [150, 46, 100, 20], [20, 160, 360, 20]],
    );
    assert_layout("layout: row-reverse", "<width: 50>, <width: 30>", &[[350, 0, 50, 200], [320, 0, 30, 200]]);
}

#[test]
fn room_is_shared_by_grow_and_shrink_within_limits() {
    let row = |children, widths: [i32; 3]| {
        let lefts = [0, widths[0], widths[0] + widths[1]];
        assert_layout("layout: row", children, &[0, 1, 2].map(|at| [lefts[at], 0, widths[at], 200]));
    };
    row("<width: 100, grow: 1>, <grow: 2>, <basis: 60, grow: 1>", [160, 120, 120]);
    row("<width: 200>, <width: 200, shrink: 3>, <width: 100, shrink: 0>", [175, 125, 100]);
    row("<grow: 1, max_width: 40>, <grow: 1>, <grow: 1, min_width: 50%>", [40, 160, 200]);
}

#[test]
fn children_align_along_and_across() {
    let two = "<width: 100, height: 20>, <width: 60, height: 40, align_self: end>";
    for (justify, [first, second]) in [
        ("center", [120, 220]),
        ("end", [240, 340]),
        ("space-between", [0, 340]),
        ("space-around", [60, 280]),
        ("space-evenly", [80, 260]),
    ] {
        let keys = format!("layout: row, align_items: center, justify_content: {justify}");
        assert_layout(&keys, two, &[[first, 90, 100, 20], [second, 160, 60, 40]]);
    }
}

#[test]
fn a_full_row_wraps() {
    let tiles = "<width: 150, height: 40>, ".repeat(3);
    let keys = "layout: row, wrap: true, gap: 10 20, align_content: start";
    assert_layout(keys, &tiles, &[[0, 0, 150, 40], [170, 0, 150, 40], [0, 50, 150, 40]]);
}

#[test]
fn grids_have_tracks_and_spans() {
    assert_layout(
        "layout: grid, columns: 1fr auto 100, rows: [50, 1fr], gap: 10",
        "<x: 0>, <width: 70>, <row_span: 2>, <column_span: 2>",
        &[[0, 0, 210, 50], [220, 0, 70, 50], [300, 0, 100, 200], [0, 60, 290, 140]],
    );
    // A count makes equal columns, however wide their contents.
    let three = "<width: 300>, <x: 0>, <width: 20, height: 20, justify_self: end, align_self: center>";
    assert_layout("layout: grid, columns: 2", three, &[[0, 0, 300, 90], [200, 0, 200, 90], [180, 135, 20, 20]]);
    assert_layout(
        "layout: grid, columns: 'repeat(auto-fill, minmax(150, 1fr))', align_content: start",
        &"<aspect_ratio: 4/1>, ".repeat(3),
        &[[0, 0, 200, 50], [200, 0, 200, 50], [0, 50, 200, 50]],
    );
}

#[test]
fn an_aspect_ratio_gives_the_missing_side() {
    let squares = "<grow: 1, aspect_ratio: 1>, <width: 300, aspect_ratio: '2:1'>";
    assert_layout("layout: row, align_items: start", squares, &[[0, 0, 100, 100], [100, 0, 300, 150]]);
    let alone = "<height: 90, aspect_ratio: 16/9>, <aspect_ratio: 1, anchor: right>, <max_width: 30, min_height: 300>";
    assert_layout("x: 0", alone, &[[0, 0, 160, 90], [200, 0, 200, 200], [0, 0, 30, 300]]);
}

#[test]
fn what_is_invisible_or_anchored_takes_no_room_and_x_and_y_only_offset() {
    assert_layout(
        "layout: row, gap: 10, padding: 20",
        "<width: 50, visible: false>, <width: 50, anchor: top-left>, <width: 50, x: 7, y: -10%>, <width: 50>",
        &[[0, 0, 50, 200], [27, 0, 50, 160], [80, 20, 50, 160]],
    );
}

#[test]
fn siblings_close_up_when_one_leaves_by_its_schedule() {
    let children = "<width: 50, when: { hours: '11:00-12:01' }>, <width: 70>";
    let items = group("layout: row", children);
    let sign = crate::sign::Sign::new(&format!("size: [400, 200]\ntimezone: UTC\nitems: [{items}]"));
    let mut boxes = Boxes::of(sign.content());
    assert_areas(&boxes.at(0.0), &[[0.0, 0.0, 50.0, 200.0], [50.0, 0.0, 70.0, 200.0]]);
    assert_areas(&boxes.at(60.0), &[[0.0, 0.0, 70.0, 200.0]]);
}

#[test]
fn a_fallback_takes_its_place_in_the_flow_only_while_it_is_needed() {
    for keys in ["layout: column", "layout: column, pages: 5s"] {
        let list = |has_row: bool| {
            let children = format!("<height: 50, visible: {has_row}>, <height: 30>, <height: 10>");
            let mut content = sign(&group(keys, &children)).content();
            content.items[0].children[1].style.fallback = true;
            content
        };
        let mut boxes = Boxes::of(list(true));
        for (time, has_row, height) in [(0.0, true, 50.0), (1.0, false, 30.0), (2.0, true, 50.0)] {
            boxes.0.set_content(list(has_row), moment(time));
            assert_areas(&boxes.at(time), &[[0.0, 0.0, 400.0, height], [0.0, height, 400.0, 10.0]]);
        }
    }
}

#[test]
fn a_card_sizes_to_its_text_which_wraps_to_the_room() {
    let card = |words| format!("<layout: column, padding: 10, items: [{{ {MONO}, text: {} }}]>", "word ".repeat(words));
    let mut boxes = Boxes::new(&group("layout: column, align_items: center", &[card(2), card(8)].join(",")));
    let (short, long) = (20.0 + LINE, 20.0 + 2.0 * LINE);
    let cards = [[136.0, 0.0, 128.0, short], [0.0, short, 400.0, long]];
    assert_areas(&boxes.at(0.0), &[cards[0], [10.0, 10.0, 108.0, LINE], cards[1], [10.0, 10.0, 380.0, 2.0 * LINE]]);
}

#[test]
fn text_gives_way_in_a_row_down_to_its_longest_word() {
    let children = format!("{{ {MONO}, text: aaaaaaaa bbb }}, <width: 400, shrink: 0, height: 5>");
    let areas = Boxes::new(&group("layout: row, align_items: start", &children)).at(0.0);
    assert_areas(&areas, &[[0.0, 0.0, 96.0, 2.0 * LINE], [96.0, 0.0, 400.0, 5.0]]);
}

#[test]
fn text_of_two_sizes_stands_on_one_baseline() {
    let children = format!("<layout: column, padding: 4, items: [{{ {MONO}, text: a }}]>, {{ {MONO}, text: b }}");
    let children = format!("{children}, {{ type: text, font: DejaVu Sans Mono, font_size: 60, text: c }}");
    let tops: Vec<_> = Boxes::new(&group("layout: row, align_items: baseline", &children))
        .at(0.0)
        .iter()
        .map(|area| area[1])
        .collect();
    // The font reaches 1901 of its 2048 units above the baseline, which is then put on a whole pixel.
    let top = (60.0 - 19.93) * 1901.0 / 2048.0;
    assert!(tops.iter().zip([top - 4.0, 4.0, top, 0.0]).all(|(got, top)| (got - top).abs() < 1.0), "{tops:?}");
}

#[test]
fn text_that_has_shrunk_stays_on_the_baseline() {
    // Ten letters of 1233 units in 2048 each, so they shrink to half.
    let long = "{ type: text, font: DejaVu Sans Mono, font_size: 60, text: abcdefghij, width: 181, max_lines: 1, overflow: shrink }";
    let areas =
        Boxes::new(&group("layout: row, align_items: baseline", &format!("{long}, {{ {MONO}, text: b }}"))).at(0.0);
    let top = (30.0 - 19.93) * 1901.0 / 2048.0;
    assert!(areas[0][1] == 0.0 && (areas[1][1] - top).abs() < 2.0, "{areas:?}");
}

#[test]
fn auto_makes_a_container_follow_its_children_outside_a_layout_too() {
    let keys = "layout: row, gap: 10, padding: 5, width: auto, height: auto, anchor: bottom-right";
    let mut boxes = Boxes::new(&group(keys, "<width: 50, height: 20>, <width: 30>"));
    assert_areas(&boxes.at(0.0), &[[5.0, 5.0, 50.0, 20.0], [65.0, 5.0, 30.0, 20.0]]);
    assert_areas(&boxes.all()[..1], &[[300.0, 170.0, 100.0, 30.0]]);
}

#[test]
fn pictures_keep_their_shape_and_a_ticker_takes_the_rest() {
    let areas = |keys, children| {
        let sign = sign(&group(keys, children)).with_picture("a.png", [600, 300], |_, _| [255; 3]);
        Boxes::of(sign.content()).at(0.0)
    };
    let row = "{ type: image, source: a.png, height: 40 }, { type: qr, text: a, height: 50 },
               { type: ticker, height: 30, text: A line that is much too long for the room that is left }";
    assert_areas(
        &areas("layout: row", row),
        &[[0.0, 0.0, 80.0, 40.0], [80.0, 0.0, 50.0, 50.0], [130.0, 0.0, 270.0, 30.0]],
    );
    let column = "{ type: image, source: a.png }, <height: 20, shrink: 0>";
    assert_areas(&areas("layout: column, width: 100", column), &[[0.0, 0.0, 100.0, 50.0], [0.0, 50.0, 100.0, 20.0]]);
    assert_areas(&areas("layout: column", column), &[[0.0, 0.0, 400.0, 180.0], [0.0, 180.0, 400.0, 20.0]]);
}

#[test]
fn nothing_moves_until_new_text_has_been_measured() {
    let row = |text| group("layout: row", &format!("{{ {MONO}, text: {text} }}, <width: 10>"));
    let mut boxes = Boxes::new(&row("ab"));
    let before = boxes.at(0.0);
    boxes.change(&row("abcd"), 1.0);
    // Each update takes in what has loaded. In between, the scene says that it is not fit to be shown.
    assert!(!boxes.0.update(moment(1.0)));
    assert_areas(&boxes.all()[1..], &before);
    while boxes.0.is_loading() {
        assert!(boxes.0.is_rearranging());
        boxes.0.wait_for_worker();
        boxes.0.update(moment(1.0));
    }
    assert!(!boxes.0.is_rearranging());
    assert_areas(&boxes.all()[1..], &[[0.0, 0.0, 48.0, 200.0], [48.0, 0.0, 10.0, 200.0]]);
}

/// Whatever is remembered from earlier layouts must make no difference.
#[test]
fn a_changed_layout_is_the_same_as_a_new_one() {
    fn item(shape: &mut fastrand::Rng, values: &mut dyn FnMut(u32) -> u32, depth: u32) -> String {
        let visible = values(8) != 0;
        let keys = format!("visible: {visible}, grow: {}, margin: {}", values(2), values(3));
        if depth == 3 || depth > 0 && shape.u8(..3) == 0 {
            return match shape.bool() {
                true => format!("{{ {MONO}, {keys}, text: {} }}", "ab ".repeat(1 + values(4) as usize)),
                false => format!("{{ type: rect, {keys}, width: {}, height: 9 }}", 5 + 10 * values(4)),
            };
        }
        let flow = ["row", "column", "grid, columns: 1fr auto", "row, wrap: true", "column, height: 60, pages: 1h"];
        let flow = flow[shape.usize(..flow.len())];
        let children: Vec<_> = (0..shape.u8(1..4)).map(|_| item(shape, values, depth + 1)).collect();
        format!("{{ type: rect, {keys}, layout: {flow}, gap: {}, items: [{}] }}", values(3), children.join(","))
    }
    for seed in 0..12 {
        let show = |version: u64| {
            let (mut usual, mut edits) =
                (fastrand::Rng::with_seed(seed), fastrand::Rng::with_seed(99 * seed + version));
            let mut values =
                |count| Some(usual.u32(..count)).filter(|_| edits.u8(..12) > 0).unwrap_or(edits.u32(..count));
            group("layout: column", &item(&mut fastrand::Rng::with_seed(seed), &mut values, 0))
        };
        let mut boxes = Boxes::new(&show(0));
        for version in 0..5 {
            boxes.change(&show(version), version as f64);
            assert_areas(&boxes.at(version as f64), &Boxes::new(&show(version)).at(0.0));
        }
    }
}
