//! Animated widths and heights.

use placard::units::Time;

use crate::boxes::*;
use crate::sign::*;

#[test]
fn a_width_grows_about_its_anchor_and_costs_nothing_before_or_after() {
    let bar = "{ type: rect, anchor: right, width: 40, height: 20,
                 animate: [{ property: width, to: 50%, duration: 2s, delay: 1s }] }";
    let mut player = sign(bar).player([400, 200]);
    for (time, width, next) in [(0.0, 40, 1.0), (1.5, 80, 1.516), (2.0, 120, 2.016)] {
        assert_picture(
            &player.at(time),
            0,
            |x, y| if within(x, y, [400 - width, 90, width, 20]) { WHITE } else { BLACK },
        );
        assert_eq!(player.0.next_change(), Time::from_secs(next));
    }
    assert_eq!(ink(&player.at(3.0)).0, 200.0 * 20.0);
    assert!(!player.step(4.0));
    assert_eq!(player.0.next_change(), Time::NEVER);
}

#[test]
fn neighbours_in_a_layout_make_room_at_once_even_if_they_glide() {
    let children =
        "<layout: column, items: [<height: 60>], clip: true, animate: [{ property: height, from: 0, duration: 1s }]>,
                    <height: 10, glide: 5s, width: 0, animate: [{ property: width, to: 100%, duration: 1s }]>,
                    <grow: 1, glide: 5s>";
    let mut boxes = Boxes::new(&group("layout: column", children));
    boxes.at(0.0);
    for (time, height) in [(0.25, 15.0), (0.5, 30.0), (1.0, 60.0)] {
        let areas = boxes.at(time);
        let expected = [[0.0, height, 400.0 * time as f32, 10.0], [0.0, height + 10.0, 400.0, 190.0 - height]];
        assert_areas(&areas[2..], &expected);
    }
}

#[test]
fn a_picture_is_decoded_once_for_the_whole_animation() {
    let image = "{ type: image, source: a.png, fit: cover, height: 100,
                   animate: [{ property: width, from: 20, to: 300, duration: 1s, repeat: 3 }] }";
    let sign = sign(image).with_picture("a.png", [900, 300], |x, _| if x < 450 { RED } else { BLUE });
    let mut player = sign.player([400, 200]);
    player.step(0.0);
    std::fs::remove_file(sign.path("a.png")).unwrap();
    for (time, width) in [(0.5, 160), (0.75, 230), (1.25, 90)] {
        let image = player.at(time);
        let seen = [1, width / 2 - 3, width / 2 + 3, width - 1, width + 1].map(|x| image.get_pixel(x, 50).0);
        assert_eq!(seen, [RED, RED, BLUE, BLUE, BLACK], "at {time}");
    }
}
