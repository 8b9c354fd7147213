//! vc4's own allocations, against a fake kernel that has only so much to give.

use std::fs;

use image::{Rgb, RgbImage};

use super::VC4;

/// In MiB: 64 of CMA, less 16 for the binner and 4 for the console.
const FREE_CMA: u32 = 44;

#[test]
#[ignore = "run by scripts/test-boards"]
fn a_cross_fading_slideshow_fits_the_cma_of_a_pi_3() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (name, (width, height)) in [(1920, 1080), (1920, 1080), (1440, 1080)].into_iter().enumerate() {
        RgbImage::from_pixel(width, height, Rgb([90, 140, 220])).save(path(&format!("{name}.png"))).unwrap();
    }
    fs::write(path("show.yaml"), "items: [{ type: folder, source: ., duration: 3s }]").unwrap();
    let faults = |quality: &str, until: &str, mebibytes: u32| {
        fs::write(path("device.yaml"), format!("board: pi3\nquality: {quality}")).unwrap();
        let (show, config) = (path("show.yaml"), path("device.yaml"));
        let render = ["render", &show, "--config", &config, "--size", "1920x1080"];
        let arguments = [&render[..], &["--at", until, "--step", "500ms", "-o", "/dev/null"]].concat();
        VC4.faults_with(&arguments, ("RECORDED_MEBIBYTES", mebibytes.to_string().as_ref()))
    };
    assert_eq!(faults("full", "7s", FREE_CMA), "");
    // The screen and two photos take 39.8 MiB, and 8 less if the driver stores RGB565 as it is.
    assert!(faults("full", "0s", 34).contains("out of memory"));
    assert_eq!(faults("16-bit", "0s", 34), "");
}
