//! Which item a touch lands on.

use image::{Rgba, RgbaImage};

use crate::kiosk::{ROTATIONS, assert_near, button, extent, in_picture, kiosk, number};
use crate::recording::panel;
use crate::sign::RED;

const MIDDLE: &str = "x: 150, y: 100, width: 100, height: 100";
const WHERE: &str = "on_tap: { set: { x: '{{ event.x }}', y: '{{ event.y }}' } }";

#[test]
fn the_topmost_item_takes_it_up_to_its_last_pixel() {
    let sign = kiosk(&[button("under", ""), button("over", MIDDLE)].join(","));
    assert_eq!(sign.tapped(&[[150, 100], [249, 199], [150, 199]]), "over=3");
    assert_eq!(sign.tapped(&[[149, 100], [250, 199], [200, 99], [200, 200]]), "under=4");
}

#[test]
fn what_lies_over_a_button_blocks_it_or_not() {
    for (cover, is_reached) in [
        ("type: rect, color: 'rgba(0, 0, 0, 0.3)'", false),
        ("type: rect, gradient: 'linear-gradient(red, blue)'", false),
        ("type: qr, text: a, anchor: center", false),
        ("type: image, source: solid.png, fit: fill", false),
        ("type: group, touch: block", false),
        ("type: group, on_long_press: { add: { long: 1 } }", false),
        ("type: text, text: MMMM, anchor: center, font_size: 90", true),
        ("type: rect, color: transparent, border: { width: 160 }", true),
        ("type: rect, anchor: center, height: 6", true),
        ("type: image, source: holed.png, fit: fill", true),
        ("type: rect, opacity: 0, on_tap: { add: { cover: 1 } }", true),
        ("type: rect, visible: false, on_tap: { add: { cover: 1 } }", true),
        ("type: rect, touch: pass, items: [{ type: rect, on_tap: { add: { cover: 1 } } }]", true),
    ] {
        let sign = kiosk(&format!("{}, {{ {cover} }}", button("n", ""))).with_picture("solid.png", [4, 4], |_, _| RED);
        RgbaImage::from_fn(4, 4, |x, _| Rgba([9, 9, 9, x.min(1) as u8 * 255])).save(sign.path("holed.png")).unwrap();
        assert_eq!(sign.tapped(&[[200, 150]]), if is_reached { "n=1" } else { "" }, "{cover}");
    }
}

#[test]
fn a_touch_goes_outwards_to_the_first_item_that_takes_it() {
    let inner = format!("items: [{{ type: rect, width: 100 }}, {}]", button("inner", "x: 300, width: 100"));
    assert_eq!(kiosk(&button("outer", &inner)).tapped(&[[50, 50], [200, 50], [350, 50]]), "inner=1 outer=2");
}

#[test]
fn round_corners_are_not_touched() {
    // 20 pixels in from a corner is 42 from the centre, and 10 pixels in is 56.
    let sign = kiosk(&[button("under", ""), button("disc", &format!("{MIDDLE}, radius: 50"))].join(","));
    assert_eq!(sign.tapped(&[[170, 120], [160, 110], [240, 190]]), "disc=1 under=2");
}

#[test]
fn a_clip_cuts_touches_too() {
    let child = button("n", "x: -100, width: 300");
    let sign = |keys: &str| kiosk(&format!("{{ type: group, {MIDDLE}, {keys}, items: [{child}] }}"));
    let places = [[200, 150], [155, 105], [100, 150]];
    assert_eq!(sign("clip: false").tapped(&places), "n=3");
    assert_eq!(sign("clip: true").tapped(&places), "n=2");
    assert_eq!(sign("clip: true, radius: 50").tapped(&places), "n=1");
}

#[test]
fn places_are_in_the_items_own_units() {
    let sign =
        kiosk(&format!("{{ type: rect, anchor: center, width: 100, height: 20, rotation: 90, scale: 2, {WHERE} }}"));
    let state = sign.tapped(&[[210, 230]]);
    assert_near(number(&state, "x"), 50.0 + 80.5 / 2.0, 0.1);
    assert_near(number(&state, "y"), 10.0 - 10.5 / 2.0, 0.1);
    assert_eq!(sign.tapped(&[[240, 150]]), "");
}

#[test]
fn a_moving_item_is_where_it_is_at_that_instant() {
    let sign = kiosk(&button("n", "width: 40, animate: [{ property: x, from: 0, to: 300, duration: 3s }]"));
    assert_eq!(sign.after(&panel().tap(2000, [220, 50]), 4000), "n=1");
    assert_eq!(sign.after(&panel().tap(2000, [20, 50]).tap(2100, [320, 50]).tap(2200, [215, 50]), 4000), "");
}

#[test]
fn what_has_faded_out_is_not_touched() {
    let cover = button("cover", "animate: [{ property: opacity, to: 0, duration: 1s }]");
    let sign = kiosk(&[button("under", ""), cover].join(","));
    assert_eq!(sign.after(&panel().tap(500, [9, 9]).tap(1500, [9, 9]), 2000), "cover=1 under=1");
}

#[test]
fn bars_beside_the_design_take_no_touch() {
    let sign = kiosk(&format!("{{ type: rect, x: -200, width: 800, {WHERE} }}"));
    // Twice as large, between bars of 100.
    let state = sign.state("--size 1000x600 --tap 300,100");
    assert_near(number(&state, "x"), 300.25, 0.1);
    assert_near(number(&state, "y"), 50.25, 0.1);
    assert_eq!(sign.state("--size 1000x600 --tap 50,100"), "");
}

#[test]
fn touch_follows_rotation_overscan_and_bars_together() {
    for rotation in ROTATIONS {
        let sign = kiosk(&button("n", "x: 40, y: 30, width: 20, height: 20"))
            .with_file("settings.yaml", format!("{{ rotation: {rotation}, overscan: [10%, 4%] }}"));
        let options = "--config settings.yaml --size 600x400";
        let [left, top, width, height] = extent(&sign.render(options), RED).unwrap();
        let (right, bottom) = (left + width - 1, top + height - 1);
        let inside = format!("--tap {left},{top} --tap {right},{bottom}");
        let outside = format!("--tap {},{top} --tap {right},{}", left - 2, bottom + 2);
        assert_eq!(sign.state(&format!("{options} {inside}")), "n=2", "{rotation}");
        assert_eq!(sign.state(&format!("{options} {outside}")), "", "{rotation}");
    }
}

#[test]
fn a_calibration_holds_at_every_rotation() {
    for rotation in ROTATIONS {
        let settings = format!("{{ rotation: {rotation}, touch: {{ calibration: [0, -1, 1, 0.5, 0, 0.25] }} }}");
        let sign = kiosk(&format!("{{ type: rect, {WHERE} }}")).with_file("settings.yaml", settings);
        let size = if rotation % 180 == 0 { [400.0, 300.0] } else { [300.0, 400.0] };
        let playing = sign.playing(&panel().tap(0, [100, 60]), 100);
        let state = sign.state(&format!("--config settings.yaml --size {}x{} {playing}", size[0], size[1]));
        let [x, y] = in_picture([(1.0 - 0.2) * size[0], (0.5 * 0.25 + 0.25) * size[1]], size, rotation);
        assert_near(number(&state, "x"), x, 1.0);
        assert_near(number(&state, "y"), y, 1.0);
    }
}

#[test]
fn a_playlists_entry_on_its_way_out_is_not_touched() {
    let entries = [button("a", ""), button("b", "")].join(",");
    let sign = kiosk(&format!(
        "{{ type: playlist, duration: 2s, transition: {{ type: push, easing: linear }}, items: [{entries}] }}"
    ));
    assert_eq!(sign.after(&panel().tap(1000, [9, 9]).tap(2500, [9, 9]).tap(2600, [390, 9]), 3000), "a=1 b=1");
    assert_eq!(sign.after(&panel().hold([1800, 3500], [9, 9]), 3900), "");
}
