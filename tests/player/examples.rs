//! The examples are the first thing that a new user sees, and what they copy.

use std::fs;
use std::path::Path;

use image::RgbImage;

use crate::qr::scan;
use crate::sign::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
const EITHER_WAY_UP: [&str; 4] = ["cafe-menu", "departures", "lobby", "qr-advert"];
const SIZES: [&str; 2] = ["1920x1080", "1080x1920"];

/// What the command prints, which must include no complaint about the show.
fn quietly(sign: &Sign, example: &str, arguments: &str) -> String {
    let output = sign.command(arguments).arg(Path::new(FOLDER).join(example)).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains(FOLDER), "{example}, {arguments}: {complaints}");
    String::from_utf8(output.stdout).unwrap()
}

fn render(example: &str, options: &str) -> RgbImage {
    let sign = Sign::empty();
    quietly(&sign, example, &format!("render -o out.png {options}"));
    image::open(sign.path("out.png")).unwrap().into_rgb8()
}

#[test]
fn each_is_listed_and_has_no_warnings() {
    let list = fs::read_to_string(Path::new(FOLDER).join("README.md")).unwrap();
    for path in fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(list.contains(&format!("({name}/show.yaml)")), "README.md lacks {name}");
        let problems = placard::show::check(&path);
        assert!(problems.is_empty(), "{problems}");
    }
}

#[test]
fn the_shop_signs_render_and_fit_a_pi_3_either_way_up() {
    for example in EITHER_WAY_UP {
        for size in SIZES {
            render(example, &format!("--size {size} --now 2027-03-01T23:58:00Z"));
            let estimate = quietly(&Sign::empty(), example, &format!("check --board pi3 --size {size}"));
            assert!(estimate.contains("memory") && !estimate.contains("over budget"), "{estimate}");
        }
    }
}

#[test]
fn the_demos_code_scans() {
    for at in ["0s", "3s"] {
        let frame = render("demo", &format!("--at {at}"));
        assert_eq!(frame.dimensions(), (1920, 1080));
        assert_eq!(scan(&frame).as_deref(), Some("https://example.com/order"), "at {at}");
    }
}

#[test]
fn the_adverts_code_scans_from_the_first_frame_and_after_it_has_fallen() {
    for (size, at) in SIZES.into_iter().zip(["0s", "15.5s"]) {
        let frame = render("qr-advert", &format!("--size {size} --at {at}"));
        assert_eq!(scan(&frame).as_deref(), Some("https://example.com/club"), "{size} at {at}");
    }
}
