use std::f64::consts::PI;

use crate::sign::*;

#[test]
fn anchors_percentages_and_nesting_place_items() {
    let sign = Sign::new(
        "size: [200, 100]
items:
  - { type: rect, color: red, anchor: bottom-right, x: -10, y: -10%, width: 25%, height: 20 }
  - type: rect
    color: blue
    anchor: left
    width: 80
    height: 40
    items: [{ type: rect, color: lime, anchor: center, width: 50%, height: 50% }]
  - { type: rect, visible: false }",
    );
    assert_picture(&sign.render(""), 0, |x, y| {
        let boxes = [([140, 70, 50, 20], RED), ([20, 40, 40, 20], GREEN), ([0, 30, 80, 40], BLUE)];
        boxes.into_iter().find(|&(place, _)| within(x, y, place)).map_or(BLACK, |(_, color)| color)
    });
}

#[test]
fn boxes_that_meet_leave_no_seam_on_any_screen_but_a_written_fraction_is_kept() {
    let sign = Sign::new(
        "size: [192, 108]
items:
  - { type: rect, width: 33.33%, height: 50 }
  - { type: group, x: 33.33%, width: 66.67%, height: 50, items: [{ type: rect }] }
  - { type: rect, y: 50, width: 77, height: 58 }
  - { type: rect, x: 77, y: 50, width: 115, height: 58, gradient: 'linear-gradient(white, white)' }",
    );
    for size in ["192x108", "272x153", "144x81"] {
        assert_picture(&sign.render(&format!("--size {size}")), 0, |_, _| WHITE);
    }
    let halves = Sign::new("{ size: [8, 4], items: [{ type: group, x: 1.5, items: [{ type: rect, width: 4 }] }] }");
    assert_picture(&halves.render(""), 1, |x, _| [[0, 128, 255, 255, 255, 128, 0, 0][x as usize]; 3]);
}

#[test]
fn opacity_multiplies_item_by_item_unless_the_subtree_is_a_layer() {
    for (layer, overlap) in [(false, [64, 0, 128]), (true, [0, 0, 128])] {
        let sign = Sign::new(&format!(
            "size: [30, 10]
items:
  - type: group
    opacity: 0.5
    layer: {layer}
    items: [{{ type: rect, color: red, width: 20 }}, {{ type: rect, color: blue, x: 10, width: 20 }}]"
        ));
        assert_picture(&sign.render(""), 1, |x, _| [[128, 0, 0], overlap, [0, 0, 128]][x as usize / 10]);
    }
}

#[test]
fn a_border_lies_inside_the_edge_and_over_the_fill() {
    for (color, border) in [("red", RED), ("'#ff000080'", [128, 0, 127])] {
        let sign = Sign::new(&format!(
            "{{ size: [60, 40], items: [{{ type: rect, x: 10, y: 10, width: 40, height: 20, color: blue,
               border: {{ width: 4, color: {color} }} }}] }}"
        ));
        assert_picture(&sign.render(""), 1, |x, y| match () {
            () if within(x, y, [14, 14, 32, 12]) => BLUE,
            () if within(x, y, [10, 10, 40, 20]) => border,
            () => BLACK,
        });
    }
}

#[test]
fn no_fill_shows_through_the_border_of_a_faded_rect() {
    let rect = "{ type: rect, opacity: 0.5, color: blue, border: { width: 4, color: red } }";
    let image = Sign::new(&format!("{{ size: [40, 20], items: [{rect}] }}")).render("");
    assert_picture(&image, 1, |x, y| mix(BLACK, if within(x, y, [4, 4, 32, 12]) { BLUE } else { RED }, 0.5));
}

#[test]
fn round_shapes_have_their_true_area_and_no_seam_under_a_border() {
    let disc = "type: rect, x: 10.3, y: 9.6, width: 80, height: 80, radius: 40";
    let (area, centre) = ink(&Sign::new(&format!("{{ size: [100, 100], items: [{{ {disc} }}] }}")).render(""));
    assert!((area / (PI * 1600.0) - 1.0).abs() < 0.003, "{area}");
    assert!((centre[0] - 50.3).abs() < 0.02 && (centre[1] - 49.6).abs() < 0.02, "{centre:?}");

    let ringed = format!("{{ size: [100, 100], items: [{{ {disc}, border: {{ width: 6, color: red }} }}] }}");
    for (x, y, pixel) in Sign::new(&ringed).render("").enumerate_pixels() {
        let radius = (f64::from(x) + 0.5 - 50.3).hypot(f64::from(y) + 0.5 - 49.6);
        assert!(radius > 39.0 || pixel[0] == 255, "a seam at {x},{y}");
        assert!(radius < 35.0 || pixel[1] == 0, "the fill shows at {x},{y}");
    }
}

#[test]
fn gradients_follow_css() {
    let render = |gradient: &str| {
        Sign::new(&format!("{{ size: [200, 100], items: [{{ type: rect, gradient: '{gradient}' }}] }}")).render("")
    };
    let centred = |x: u32, y: u32| (f64::from(x) - 99.5, f64::from(y) - 49.5);
    assert_picture(&render("linear-gradient(red, blue)"), 2, |_, y| mix(RED, BLUE, (f64::from(y) + 0.5) / 100.0));
    assert_picture(&render("linear-gradient(to right, red 25%, lime, blue 75%)"), 2, |x, _| {
        let along = (centred(x, 0).0 / 50.0).clamp(-1.0, 1.0);
        mix(GREEN, if along < 0.0 { RED } else { BLUE }, along.abs())
    });
    // At 45 degrees the line is as long as the two sides' shadows on it, so it meets the corners.
    assert_picture(&render("linear-gradient(45deg, black, white)"), 2, |x, y| {
        mix(BLACK, WHITE, 0.5 + (centred(x, y).0 - centred(x, y).1) / 300.0)
    });
    assert_picture(&render("radial-gradient(white, transparent)"), 2, |x, y| {
        let (x, y) = centred(x, y);
        mix(WHITE, BLACK, (x / 100.0).hypot(y / 50.0) / 2f64.sqrt())
    });
}

#[test]
fn images_fit_as_css_says() {
    // Three upright stripes, twice as wide as high.
    let stripes = |x: u32, _| [RED, GREEN, GREEN, BLUE][x as usize / 100];
    let render = |keys: &str| {
        let show = format!("{{ size: [100, 100], items: [{{ type: image, source: a.png, {keys} }}] }}");
        Sign::new(&show).with_picture("a.png", [400, 200], stripes).render("")
    };
    let probe = |keys, points: [(u32, u32); 4]| {
        let image = render(keys);
        points.map(|point| image[point].0)
    };
    assert_eq!(probe("fit: contain", [(5, 24), (5, 25), (95, 74), (95, 75)]), [BLACK, RED, BLUE, BLACK]);
    assert_eq!(probe("fit: cover", [(5, 0), (50, 50), (95, 99), (95, 0)]), [GREEN; 4]);
    assert_eq!(probe("fit: fill", [(5, 0), (50, 50), (95, 99), (5, 99)]), [RED, GREEN, BLUE, RED]);
    assert_eq!(probe("width: 80, anchor: bottom", [(15, 59), (15, 60), (89, 99), (90, 99)]), [BLACK, RED, BLUE, BLACK]);
    assert_eq!(probe("fit: fill, radius: 30", [(3, 3), (3, 50), (96, 96), (96, 50)]), [BLACK, RED, BLACK, BLUE]);
}

#[test]
fn an_image_at_its_own_size_is_shown_exactly_wherever_it_is_put() {
    let noise = |x: u32, y: u32| [(x * 97 + y * 31) as u8, (x * y * 13) as u8, (x ^ y) as u8 * 4];
    let show = "{ size: [64, 64], items: [{ type: image, source: a.png, x: 7.3, y: 2.8, width: 41, height: 33 }] }";
    let image = Sign::new(show).with_picture("a.png", [41, 33], noise).render("");
    assert_picture(&image, 0, |x, y| if within(x, y, [7, 3, 41, 33]) { noise(x - 7, y - 3) } else { BLACK });
}

#[test]
fn a_photo_takes_the_memory_of_its_size_on_screen() {
    let show = "{ size: [500, 400], items: [{ type: image, source: a.jpg }] }";
    let sign = Sign::new(show).with_picture("a.jpg", [2500, 2000], |_, _| BLUE);
    let mut player = sign.player([500, 400]);
    assert_picture(&player.at(0.0), 2, |_, _| BLUE);
    // Two screen buffers and the photo.
    assert_eq!(player.0.renderer.gpu().memory() / (500 * 400 * 4), 3);
}

#[test]
fn text_has_its_fonts_size_and_is_sharp_wherever_it_is_put() {
    let render = |place: &str| {
        let text = format!("type: text, text: H, font: DejaVu Sans, font_size: 200, {place}");
        Sign::new(&format!("{{ size: [300, 300], items: [{{ {text} }}] }}")).render("")
    };
    let image = render("x: 20, y: 10");
    let lit: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 127).map(|(x, y, _)| [x, y]).collect();
    let extreme =
        |axis: usize| [lit.iter().map(|at| at[axis]).min().unwrap(), lit.iter().map(|at| at[axis]).max().unwrap() + 1];
    // DejaVu Sans has 2048 units to the em and an ascent of 1901. Its H spans 201 to 1339, and is 1493 high.
    let wanted = [20.0 + 201.0 / 10.24, 20.0 + 1339.0 / 10.24, 10.0 + 408.0 / 10.24, 10.0 + 1901.0 / 10.24];
    for (got, wanted) in [extreme(0), extreme(1)].concat().into_iter().zip(wanted) {
        assert!((f64::from(got) - wanted).abs() <= 1.5, "{got} should be {wanted}");
    }
    assert_eq!(render("x: 20.4, y: 9.6"), image);
}

#[test]
fn a_clock_shows_its_zones_time_and_wakes_only_when_that_changes() {
    let show = |item: &str| format!("{{ size: [300, 60], timezone: Europe/Berlin, items: [{{ {item} }}] }}");
    let text = |text: &str| Sign::new(&show(&format!("type: text, text: '{text}'"))).render("");
    let clock = Sign::new(&show("type: clock, format: '%H:%M:%S'"));
    // Summer time began at 01:00 UTC that day.
    assert_eq!(clock.render("--now 2027-03-28T00:59:58Z --at 1.9s"), text("01:59:59"));
    assert_eq!(clock.render("--now 2027-03-28T00:59:58Z --at 2s"), text("03:00:00"));

    let minutes = Sign::new(&show("type: clock"));
    let mut player = minutes.player([300, 60]);
    assert_eq!(player.at(12.5), text("14:00"));
    assert_eq!(player.0.next_change().secs(), 60.0);
    assert!(!player.step(59.9));
    assert_eq!(player.at(60.0), text("14:01"));
}

#[test]
fn a_ticker_moves_at_its_speed_inside_its_box_and_never_jumps() {
    let sign = Sign::new(
        "{ size: [400, 80], items: [{ type: ticker, x: 50, width: 300, height: 80, text: News, speed: 100, gap: 30 }] }",
    );
    let mut player = sign.player([400, 80]);
    let mut before = player.at(0.0);
    let (amount, [_, middle]) = ink(&before);
    assert!(amount > 1000.0 && (middle - 40.0).abs() < 6.0, "{amount} {middle}");
    for step in 1..=40 {
        let now = player.at(f64::from(step) / 10.0);
        assert_picture(&now, 2, |x, y| match x {
            50..340 => before[(x + 10, y)].0,
            340..350 => now[(x, y)].0,
            _ => BLACK,
        });
        before = now;
    }
    assert!(ink(&before).0 > amount * 0.8);
}

#[test]
fn slow_motion_is_smooth_for_shapes_pictures_and_text() {
    for kind in ["rect, width: 30, height: 30", "image, source: a.png, width: 30", "text, text: Hi"] {
        let animate = "animate: [{ property: x, to: 21, duration: 1s }, { property: y, to: 18, duration: 1s }]";
        let show = format!("{{ size: [120, 100], items: [{{ type: {kind}, x: 20, y: 20, {animate} }}] }}");
        let sign = Sign::new(&show).with_picture("a.png", [30, 30], |_, _| WHITE);
        let mut player = sign.player([120, 100]);
        let (amount, start) = ink(&player.at(0.0));
        for step in 1..=10 {
            let time = f64::from(step) / 10.0;
            let (now, centre) = ink(&player.at(time));
            let off = (centre[0] - start[0] - time).hypot(centre[1] - start[1] + 2.0 * time);
            assert!(off < 0.03 && (now / amount - 1.0).abs() < 0.01, "{kind} at {time}: {off} off, {now} of {amount}");
        }
    }
}

#[test]
fn animations_start_from_the_items_own_value_and_stay_where_they_end() {
    let sign = Sign::new(
        "size: [100, 10]
items:
  - type: rect
    color: red
    anchor: right
    width: 10
    animate:
      - { property: x, to: -80%, delay: 1s, duration: 2s }
      - { property: color, to: blue, duration: 4s }",
    );
    for (at, left, color) in [("0", 90, RED), ("1s", 90, [191, 0, 64]), ("2s", 50, [128, 0, 128]), ("400d", 10, BLUE)] {
        let image = sign.render(&format!("--at {at}"));
        assert_picture(&image, 1, |x, y| if within(x, y, [left, 0, 10, 10]) { color } else { BLACK });
    }
}
