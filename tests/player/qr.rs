use image::RgbImage;
use placard::media::QrCode;

use crate::sign::*;

const TEXT: &str = "https://example.com/order?table=12";

pub(crate) fn scan(image: &RgbImage) -> Option<String> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut prepared =
        rqrr::PreparedImage::prepare_from_greyscale(width, height, |x, y| image[(x as u32, y as u32)][1]);
    prepared.detect_grids().first()?.decode().ok().map(|(_, text)| text)
}

fn sign(text: &str, keys: &str) -> Sign {
    Sign::new(&format!("{{ size: [800, 800], items: [{{ type: qr, text: '{text}', anchor: center, {keys} }}] }}"))
}

#[test]
fn a_whole_code_scans_at_any_size_and_angle() {
    let revealed = "width: 300, animate: [{ property: reveal, from: 0, to: 1, duration: 1s }]";
    for keys in
        ["width: 111", "height: 250.5", "reveal: 1", "width: 400, rotation: 17", "width: 200, scale: 1.7", revealed]
    {
        assert_eq!(scan(&sign(TEXT, keys).render("--at 1s")).as_deref(), Some(TEXT), "{keys}");
    }
    assert_eq!(scan(&sign(TEXT, "width: 400").render("--rotate 90")).as_deref(), Some(TEXT));
    assert_eq!(scan(&sign(TEXT, revealed).render("--at 0.5s")), None);
}

#[test]
fn the_largest_code_scans() {
    let text: String = (0..2900u32).map(|at| char::from(b'a' + (at * at % 26) as u8)).collect();
    assert_eq!(scan(&sign(&text, "width: 740").render("")), Some(text));
}

#[test]
fn a_turned_code_has_soft_edges_and_no_seams() {
    let image = sign(TEXT, "width: 740, rotation: 10").render("");
    // The middle of the top left finder is a solid block of three modules by three, 20 pixels each.
    let (sin, cos) = 10f64.to_radians().sin_cos();
    let centre = [400.0 - 220.0 * (cos - sin), 400.0 - 220.0 * (sin + cos)].map(|at| at as u32);
    let block = image::imageops::crop_imm(&image, centre[0] - 20, centre[1] - 20, 40, 40).to_image();
    assert_picture(&block, 0, |_, _| BLACK);
    assert!(image.pixels().filter(|pixel| (64..192).contains(&pixel[0])).count() > 5000);
}

#[test]
fn modules_fade_and_fall_the_loneliest_first_by_one_uniform() {
    let code = QrCode::encode(TEXT).unwrap();
    assert_eq!(code.side(), 29);
    let sign = sign(TEXT, "width: 740, animate: [{ property: reveal, to: 0, duration: 1s }]");
    let mut player = sign.player([800, 800]);
    let whole = player.at(0.0);
    let before = player.0.renderer.gpu().counts();

    // A module has started to go once its top row of pixels is no longer black.
    let shade = |image: &RgbImage, x: i32, y: i32| image[(120 + 20 * x as u32, 110 + 20 * y as u32)][0];
    let dark = |x, y| (0..29).contains(&x) && (0..29).contains(&y) && shade(&whole, x, y) == 0;
    let modules: Vec<_> = (0..29 * 29).map(|at| (at % 29, at / 29)).filter(|&(x, y)| dark(x, y)).collect();
    let neighbours =
        |&(x, y): &(i32, i32)| (0..9).filter(|at| *at != 4 && dark(x + at % 3 - 1, y + at / 3 - 1)).count();
    for time in [0.15, 0.3, 0.45] {
        let image = player.at(time);
        let (going, staying): (Vec<_>, Vec<_>) = modules.iter().partition(|&&(x, y)| shade(&image, x, y) > 0);
        let (most, fewest) =
            (going.iter().map(neighbours).max().unwrap(), staying.iter().map(neighbours).min().unwrap());
        assert!(most <= fewest, "at {time} one with {most} neighbours left before one with {fewest}");
        assert!((110..690).any(|x| (1..255).contains(&image[(x, 691)][0])), "at {time} none has fallen below the code");
    }
    let spent = player.0.renderer.gpu().counts() - before;
    assert_eq!((spent.uploaded_bytes, spent.draws), (0, 3 * 2), "each frame draws the ground and the modules");
    assert_picture(&player.at(1.0), 0, |x, y| if within(x, y, [30, 30, 740, 740]) { WHITE } else { BLACK });
}
