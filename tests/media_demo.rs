//! The demo is the first thing that a new user sees.

use std::process::Command;

#[test]
fn the_demo_renders_quietly_and_its_code_scans() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.png");
    for at in ["0s", "3s"] {
        let output = Command::new(env!("CARGO_BIN_EXE_placard"))
            .args(["render", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/demo"), "--at", at, "-o"])
            .arg(&path)
            .output()
            .unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("show.yaml"),
            "{output:?}"
        );

        let frame = image::open(&path).unwrap().into_luma8();
        assert_eq!(frame.dimensions(), (1920, 1080));
        let mut scan = rqrr::PreparedImage::prepare_from_greyscale(1920, 1080, |x, y| frame[(x as u32, y as u32)][0]);
        let texts: Vec<_> = scan.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect();
        assert_eq!(texts, ["https://example.com/order"], "at {at}");
    }
}
