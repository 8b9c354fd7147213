//! Keeps the manual pages and shell completions in `packaging/generated` true to the command line.
//!
//! They are kept in the repository so that a cross build need not build placard for the host as well.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::arguments::Command;

const FILES_SECTION: &str = include_str!("../../packaging/files.roff");

fn generate(folder: &Path) {
    clap_mangen::generate_to(Command::command(), folder).unwrap();
    let mut page = fs::File::options().append(true).open(folder.join("placard.1")).unwrap();
    page.write_all(FILES_SECTION.as_bytes()).unwrap();
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Command::command(), "placard", folder).unwrap();
    }
}

fn contents(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn the_manual_and_completions_are_up_to_date() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("packaging/generated");
    if std::env::var_os("PLACARD_REGENERATE").is_some() {
        let _ = fs::remove_dir_all(&kept);
        fs::create_dir(&kept).unwrap();
        generate(&kept);
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path());
    assert!(contents(&kept) == contents(fresh.path()), "run `PLACARD_REGENERATE=1 cargo test --bin placard manual`");
}
