//! How the picture lies on the screen.

use image::RgbImage;
use image::imageops::{overlay, rotate90, rotate180, rotate270};

use crate::checks::Checks;
use crate::guest::Guest;
use crate::kernel::Trace;
use crate::machine::Kernel;
use crate::picture::{rendered, rendered_with};
use crate::player::Player;
use crate::screen::{HEIGHT, WIDTH};

#[test]
#[ignore = "run by scripts/test-boards"]
fn portrait_and_overscan() {
    Checks::on(Kernel::Stable).run(turns_the_picture_with_no_extra_pass).run(keeps_clear_of_the_overscan).finish();
}

fn turns_the_picture_with_no_extra_pass(guest: &mut Guest) {
    let (landscape, portrait) = (rendered("still.yaml", "0s"), rendered_with("portrait.yaml", (HEIGHT, WIDTH), &[]));
    let turns = [
        (0, "still.yaml", landscape.clone()),
        (90, "portrait.yaml", rotate90(&portrait)),
        (180, "still.yaml", rotate180(&landscape)),
        (270, "portrait.yaml", rotate270(&portrait)),
    ];
    let allocations = turns.map(|(degrees, show, expected)| {
        let trace = Trace::during(guest, |guest| {
            Player::start(guest, show, &format!("rotation: {degrees}"));
            guest.wait_for_picture(&expected);
        });
        guest.run("systemctl stop placard");
        trace.gpu_allocations()
    });
    println!("textures and buffers at 0, 90, 180 and 270 degrees: {allocations:?}");
    // A second pass would need a texture for the first to draw into.
    assert!(allocations.iter().all(|count| (1..=allocations[0]).contains(count)));
}

fn keeps_clear_of_the_overscan(guest: &mut Guest) {
    let (left, top) = (WIDTH / 20, HEIGHT / 20);
    let inner = rendered_with("still.yaml", (WIDTH - 2 * left, HEIGHT - 2 * top), &[]);
    let mut expected = RgbImage::from_pixel(WIDTH, HEIGHT, inner[(0, 0)]);
    overlay(&mut expected, &inner, left.into(), top.into());
    Player::start(guest, "still.yaml", "overscan: 5%");
    guest.wait_for_picture(&expected);
}
