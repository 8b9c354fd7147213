//! Transitions, and pan and zoom, against their formulas.

use image::RgbImage;

use crate::sign::*;

const UNDER: &str = "{ type: rect, gradient: 'linear-gradient(orange, purple)' },";
/// The playlist's box, in a picture of 120 by 80.
const ZONE: [u32; 4] = [10, 20, 80, 40];

/// A letterboxed photo, a full one, and a translucent layout that spills over its box, each for 2 s.
fn zone(under: &str, transition: &str) -> Sign {
    let entries = "{ type: image, source: tall.png }, { type: image, source: full.png },
        { type: rect, color: red, width: 60, opacity: 0.8, items: [{ type: rect, color: blue, x: 30, y: 20 }] }";
    let playlist = format!(
        "{{ type: playlist, x: 10, y: 20, width: 80, height: 40, duration: 2s, transition: {transition}, items: [{entries}] }}"
    );
    Sign::new(&format!("{{ size: [120, 80], background: teal, items: [{under} {playlist}] }}"))
        .with_picture("tall.png", [20, 40], |x, y| [x as u8 * 12, y as u8 * 6, 0])
        .with_picture("full.png", [80, 40], |x, y| [0, x as u8 * 3, y as u8 * 6])
}

fn layers(player: &Player) -> usize {
    player.0.renderer.playhead().unwrap().plan().passes.len() - 1
}

/// A pixel of an entry over the colour `under`, from how the entry looks over black and over white.
fn over([on_black, on_white]: &[RgbImage; 2], (x, y): (u32, u32), under: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|channel| {
        let (black, white) = (f64::from(on_black[(x, y)][channel]), f64::from(on_white[(x, y)][channel]));
        (black + (white - black) * f64::from(under[channel]) / 255.0).round() as u8
    })
}

#[test]
fn slides_pushes_and_wipes_divide_the_box_between_two_entries_and_need_no_layer() {
    let signs = ["black", "white"].map(|color| zone(&format!("{{ type: rect, color: {color} }},"), "none"));
    let alone = [1, 3, 5].map(|time| signs.each_ref().map(|sign| sign.render(&format!("--size 120x80 --at {time}"))));
    let under = Sign::new(&format!("{{ size: [120, 80], items: [{UNDER}] }}")).player([120, 80]).at(0.0);
    for (kind, new_moves, old_moves) in [("slide", 1, 0), ("push", 1, 1), ("wipe", 0, 0)] {
        for (direction, way) in [("left", [-1, 0]), ("right", [1, 0]), ("up", [0, -1]), ("down", [0, 1])] {
            let sign = zone(UNDER, &format!("{{ type: {kind}, direction: {direction}, easing: linear }}"));
            let mut player = sign.player([120, 80]);
            for turn in 1..=3 {
                for along in [0.0, 0.25, 0.4, 1.0] {
                    let image = player.at(2.0 * turn as f64 + along);
                    let gone = [80.0, 40.0].map(|side| (side * along) as i32);
                    assert_picture(&image, 2, |x, y| {
                        if !within(x, y, ZONE) {
                            return under[(x, y)].0;
                        }
                        let back =
                            |by: [i32; 2]| ((x as i32 - way[0] * by[0]) as u32, (y as i32 - way[1] * by[1]) as u32);
                        let (old, new) = (back(gone), back([gone[0] - 80, gone[1] - 40]));
                        let (entry, moves, source) = if within(old.0, old.1, ZONE) {
                            (turn - 1, old_moves, old)
                        } else {
                            (turn % 3, new_moves, new)
                        };
                        over(&alone[entry], if moves == 1 { source } else { (x, y) }, under[(x, y)].0)
                    });
                    assert_eq!(layers(&player), 0, "{kind} {direction} has a layer");
                }
            }
        }
    }
}

#[test]
fn a_push_leaves_no_seam_at_any_moment_on_a_screen_of_any_shape() {
    let show =
        "{ items: [{ type: playlist, duration: 2s, transition: push, items: [{ type: rect }, { type: rect }] }] }";
    for (size, quarter_turns) in [([101, 57], 0), ([64, 36], 1)] {
        let framing = placard::scene::Rotation { quarter_turns }.into();
        let mut player =
            Sign::new(show).player_in(size, placard::runtime::Conditions { framing, ..Default::default() });
        for frame in 0..=60 {
            assert_picture(&player.at(2.0 + f64::from(frame) / 60.0), 0, |_, _| WHITE);
        }
    }
}

#[test]
fn a_transition_follows_its_easing_and_works_in_a_turned_playlist() {
    for (keys, tolerance) in [("", 0.0), ("rotation: 179.99,", 1.0)] {
        let sign = Sign::new(&format!(
            "{{ size: [200, 20], items: [{{ type: playlist, {keys} duration: 2s, transition: wipe,
                items: [{{ type: rect, color: blue }}, {{ type: rect, color: red }}] }}] }}"
        ));
        // CSS's ease-in-out is 0.129 of the way at a quarter of the time.
        let width = ink(&sign.player([200, 20]).at(2.25)).0 / 20.0;
        assert!((width - 26.0).abs() <= tolerance, "{width}");
    }
}

#[test]
fn a_zoom_is_a_cross_fade_in_which_one_entry_scales_within_the_box() {
    let square = |color| format!("{{ type: rect, color: {color}, anchor: center, width: 32, height: 16 }}");
    for under in ["", "{ type: rect, color: black },"] {
        for (direction, old, new) in
            [("in", [30, 30, 40, 20], [34, 32, 32, 16]), ("out", [34, 32, 32, 16], [30, 30, 40, 20])]
        {
            let sign = Sign::new(&format!(
                "{{ size: [120, 80], items: [{under} {{ type: playlist, x: 10, y: 20, width: 80, height: 40, duration: 2s,
                    transition: {{ type: zoom, direction: {direction}, easing: linear }},
                    items: [{}, {}, {{ type: rect }}, {{ type: rect }}] }}] }}",
                square("red"),
                square("blue")
            ));
            let mut player = sign.player([120, 80]);
            let shows = |x, y, place, color| if within(x, y, place) { color } else { BLACK };
            assert_picture(&player.at(2.5), 2, |x, y| mix(shows(x, y, old, RED), shows(x, y, new, BLUE), 0.5));
            assert_picture(&player.at(6.5), 2, |x, y| shows(x, y, ZONE, WHITE));
        }
    }
}

#[test]
fn whole_layouts_on_a_plain_background_cross_fade_in_one_layer() {
    let layout = "{ type: rect, color: red, width: 60, opacity: 0.8, items: [{ type: rect, color: blue, x: 30 }] }";
    let sign = Sign::new(&format!("{{ items: [{{ type: playlist, items: [{layout}, {layout}] }}] }}"));
    let mut player = sign.player([64, 36]);
    let before = player.at(9.0);
    assert_picture(&player.at(10.5), 2, |x, y| before[(x, y)].0);
    assert_eq!(layers(&player), 1);
}

#[test]
fn the_outgoing_entry_holds_its_last_frame() {
    // Three alike are moved by the vertex shader, and one by the render thread.
    for count in [1, 3] {
        for timing in ["to: 80, duration: 4s", "to: 80, duration: 4s, repeat: forever", "to: 160, duration: 8s"] {
            let runner = format!("{{ type: rect, color: red, width: 10, animate: [{{ property: x, {timing} }}] }},");
            let sign = Sign::new(&format!(
                "{{ size: [100, 10], items: [{{ type: playlist, duration: 4s,
                    items: [{{ type: group, items: [{}] }}, {{ type: rect, color: black }}] }}] }}",
                runner.repeat(count)
            ));
            let mut player = sign.player([100, 10]);
            assert_picture(&player.at(3.5), 2, |x, _| if (70..80).contains(&x) { RED } else { BLACK });
            let held = |x, _| if (80..90).contains(&x) { mix(RED, BLACK, 0.5) } else { BLACK };
            assert_picture(&player.at(4.5), 2, held);
            assert_picture(&sign.player([100, 10]).at(4.5), 2, held);
        }
    }
}

/// Photos whose red and green say where in them a pixel lies, on blue.
fn maps(keys: &str, count: usize, size: [u32; 2]) -> Sign {
    let show = format!("{{ background: blue, items: [{{ type: folder, source: ., pan_zoom: true, {keys} }}] }}");
    let map = |x, y| [(x * 255 / (size[0] - 1)) as u8, (y * 255 / (size[1] - 1)) as u8, 0];
    (0..count).fold(Sign::new(&show), |sign, number| sign.with_picture(&format!("{number}.png"), size, map))
}

/// How much a map is enlarged in `frame`, and which point of it is in the middle.
fn view(image: &RgbImage, [left, top, width, height]: [u32; 4]) -> (f64, [f64; 2]) {
    let (first, last) = (image[(left, top)], image[(left + width - 1, top + height - 1)]);
    let middle = |channel: usize| f64::midpoint(first[channel].into(), last[channel].into()) / 255.0;
    (255.0 / f64::from(last[0] - first[0]), [middle(0), middle(1)])
}

#[test]
fn photos_pan_and_zoom_each_in_its_own_way_and_never_show_an_edge() {
    for (fit, size, frame) in [("cover", [320, 180], [0, 0, 160, 90]), ("contain", [256, 256], [35, 0, 90, 90])] {
        let sign = maps(&format!("fit: {fit}, duration: 4s, pan_zoom_depth: 20%"), 6, size);
        let (mut player, mut paths) = (sign.player([160, 90]), Vec::new());
        for turn in 0..6 {
            let views = [0.0, 0.5, 1.0, 2.5, 3.99].map(|time| {
                let image = player.at(4.0 * f64::from(turn) + time);
                for (x, y, pixel) in image.enumerate_pixels() {
                    assert_eq!(pixel[2], if within(x, y, frame) { 0 } else { 255 }, "at {x},{y}");
                }
                assert_eq!(layers(&player), 0, "no layer is needed");
                view(&image, frame)
            });
            let [.., (early, from), _, (late, to)] = views;
            // From 1.1 to 1.2 or back, in the 5 s of its turn and the next fade.
            let expected = if late > early { [1.12, 1.18] } else { [1.18, 1.12] };
            assert!((early - expected[0]).abs() < 0.015 && (late - expected[1]).abs() < 0.015, "{views:?}");
            assert!((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) > 0.02, "it pans: {views:?}");
            paths.push((late > early, to[0] > from[0], to[1] > from[1]));
        }
        paths.sort_unstable();
        paths.dedup();
        assert!(paths.len() >= 3, "{paths:?}");
    }
}

#[test]
fn pan_and_zoom_goes_on_under_the_next_transition() {
    let sign = maps("fit: cover, duration: 2s, transition: { duration: 2s, easing: step-end }", 2, [320, 180]);
    let mut player = sign.player([160, 90]);
    let [start, end, later] = [0.0, 2.0, 3.99].map(|time| view(&player.at(time), [0, 0, 160, 90]).0);
    assert!((end - start).abs() > 0.02 && (later - end - (end - start)).abs() < 0.015, "{start} {end} {later}");
}

#[test]
fn a_zooming_photo_is_loaded_for_its_largest_size() {
    let sign = maps("fit: cover, pan_zoom_depth: 50%", 1, [1600, 900]);
    let mut player = sign.player([640, 360]);
    player.step(0.0);
    let graph = player.0.scene().graph();
    let mut nodes = vec![graph.root()];
    while let Some(node) = nodes.pop() {
        if let Some(sprite) = graph.node(node).primitives.iter().find_map(|primitive| primitive.sprite()) {
            return assert_eq!(sprite.size.to_array(), [960, 540]);
        }
        nodes.extend(graph.children(node));
    }
    panic!("there is no picture");
}
