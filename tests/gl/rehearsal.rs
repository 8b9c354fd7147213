//! Rehearsals are drawn into real frames, so they must leave no mark.

use crate::placard;

#[test]
fn rehearsals_change_no_pixel_of_a_whole_or_a_partial_frame() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("frame.png");
    // The first frame rehearses the still shaders, and a partial one at two seconds those of the next slide.
    for at in ["0s", "2.1s", "3.5s"] {
        let [plain, rehearsed] = [&[][..], &["--step", "500ms"]].map(|options| {
            let render = ["render", "tests/boards/shows/riders-wait.yaml", "--at", at, "-o", file.to_str().unwrap()];
            placard(&[&render, options].concat(), None);
            image::open(&file).unwrap()
        });
        assert!(plain == rehearsed, "at {at}");
    }
}
