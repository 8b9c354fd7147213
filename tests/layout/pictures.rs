//! What layouts and shadows look like.

use crate::boxes::*;
use crate::sign::*;

#[test]
fn boxes_meet_without_a_seam_on_a_screen_of_any_size() {
    let cells =
        "<color: red>, <color: lime>, <color: blue, layout: row, items: [<width: 33.3>, <grow: 1, color: red>]>,";
    let sign = sign(&group("layout: grid, columns: 7", &cells.repeat(7)));
    for size in [[400, 200], [334, 167], [526, 263]] {
        let image = sign.player(size).at(0.0);
        assert!(image.pixels().all(|pixel| [RED, GREEN, BLUE, WHITE].contains(&pixel.0)), "at {size:?}");
    }
}

#[test]
fn a_hairline_is_one_sharp_pixel() {
    let image = sign(&group("layout: column, justify_content: space-evenly", &"<height: 1>,".repeat(6)))
        .player([266, 133])
        .at(0.0);
    let column: Vec<u8> = (0..133).map(|y| image.get_pixel(9, y)[0]).filter(|&level| level > 0).collect();
    assert_eq!(column, [255; 6]);
}

#[test]
fn text_that_was_measured_to_fit_stays_on_one_line() {
    for (size, padding) in [(17.3, 0.1), (23.0, 3.3), (11.1, 7.7)] {
        let card = |text| {
            format!(
                "<color: black, layout: row, padding: 0 {padding}, items: [{{ type: text, font_size: {size}, text: {text} }}]>,"
            )
        };
        let sign = sign(&group("layout: row", &["a b", "il il", "m w", "e f"].map(card).concat()));
        for screen in [[400, 200], [334, 167]] {
            let (image, below) = (sign.player(screen).at(0.0), (1.5 * size * f64::from(screen[1]) / 200.0) as u32);
            assert!(
                image.enumerate_pixels().all(|(_, y, pixel)| y < below || pixel.0 == BLACK),
                "{size} at {screen:?}"
            );
        }
    }
}

/// How much of a pixel a rounded box covers once it is blurred, by summing a Gaussian over the box.
fn blurred([left, top, width, height]: [f64; 4], radius: f64, deviation: f64, [x, y]: [u32; 2]) -> f64 {
    let holds = |x: f64, y: f64| {
        let beyond = |at: f64, low: f64, length: f64| (low + radius - at).max(at - (low + length - radius)).max(0.0);
        beyond(x, left, width).hypot(beyond(y, top, height)) <= radius
    };
    let reach = (4.0 * deviation) as i32;
    let offsets = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| [dx, dy].map(f64::from)));
    let inside = offsets.filter(|[dx, dy]| holds(f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy));
    let sum: f64 = inside.map(|[dx, dy]| (-(dx * dx + dy * dy) / (2.0 * deviation * deviation)).exp()).sum();
    sum / (std::f64::consts::TAU * deviation * deviation)
}

#[test]
fn a_shadow_is_a_gaussian_blur_of_the_shape_and_lies_only_outside_it() {
    for (keys, [width, height], shape, radius, deviation) in [
        ("shadow: 0 0 16 white", [200, 80], [100.0, 60.0, 200.0, 80.0], 0.0, 8.0),
        ("radius: 20, shadow: white 12px -8px 12px 5px", [200, 80], [107.0, 47.0, 210.0, 90.0], 25.0, 6.0),
        ("shadow: { y: 40, blur: 20, spread: -2, color: white }", [20, 12], [102.0, 102.0, 16.0, 8.0], 0.0, 10.0),
    ] {
        let rect =
            format!("{{ type: rect, color: transparent, x: 100, y: 60, width: {width}, height: {height}, {keys} }}");
        let image = sign(&rect).player([400, 200]).at(0.0);
        assert_eq!(image.get_pixel(100 + width / 2, 60).0, BLACK);
        for (x, y, pixel) in
            image.enumerate_pixels().step_by(53).filter(|&(x, y, _)| !within(x, y, [100, 60, width, height]))
        {
            let expected = 255.0 * blurred(shape, radius, deviation, [x, y]);
            assert!((f64::from(pixel[0]) - expected).abs() < 3.5, "{keys}: {} at {x},{y}, not {expected}", pixel[0]);
        }
    }
}

#[test]
fn sharp_shadows_lie_one_behind_the_other() {
    let group = "{ type: group, x: 50, y: 50, width: 100, height: 60, shadow: '10 10 red, 20 20 0 5 blue' }";
    assert_picture(&sign(group).player([400, 200]).at(0.0), 4, |x, y| match () {
        () if within(x, y, [50, 50, 100, 60]) => BLACK,
        () if within(x, y, [60, 60, 100, 60]) => RED,
        () if within(x, y, [65, 65, 110, 70]) => BLUE,
        () => BLACK,
    });
}
