//! `placard init` and `placard schema`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::{SCHEMA, checkout};

fn placard(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_placard")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

/// What it prints, having succeeded with no warning.
#[track_caller]
fn cleanly(folder: &Path, arguments: &str) -> String {
    let output = placard(folder, arguments);
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn the_starter_has_no_problems_and_names_the_schema_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    assert!(cleanly(folder.path(), "init shop/sign").contains("placard check shop/sign"));
    cleanly(folder.path(), "check shop/sign");

    let sign = folder.path().join("shop/sign");
    let show = fs::read_to_string(sign.join("show.yaml")).unwrap();
    let named = show.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
    let schema = fs::read_to_string(checkout().join(SCHEMA)).unwrap();
    assert!(fs::read_to_string(sign.join(named)).unwrap() == schema && cleanly(&sign, "schema") == schema);
}

#[test]
fn nothing_is_written_if_anything_is_in_the_way() {
    for name in ["show.yaml", "show.json", "show.schema.json", "menu.csv", "pictures"] {
        for is_link in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(name);
            if is_link { std::os::unix::fs::symlink("nowhere", path) } else { fs::write(path, "mine") }.unwrap();
            let (before, output) = (contents(folder.path()), placard(folder.path(), "init"));
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&output.stderr).contains(name));
            assert_eq!(contents(folder.path()), before);
        }
    }
}

#[test]
fn the_pictures_that_a_folder_has_take_the_place_of_the_samples() {
    let folder = tempfile::tempdir().unwrap();
    let green = image::Rgb([0, 255, 0]);
    fs::create_dir(folder.path().join("summer")).unwrap();
    image::RgbImage::from_pixel(40, 30, green).save(folder.path().join("summer/lawn.png")).unwrap();
    cleanly(folder.path(), "init");
    cleanly(folder.path(), "check .");
    assert!(!folder.path().join("pictures").exists());

    assert!(placard(folder.path(), "render . --size 160x90 -o .frame.png").status.success());
    let frame = image::open(folder.path().join(".frame.png")).unwrap().into_rgb8();
    assert!(frame.pixels().filter(|pixel| **pixel == green).count() > 160 * 90 / 8);
}
