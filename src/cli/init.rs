//! `placard init` and `placard schema`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use placard::show::{Device, Purpose, SHOW_NAMES, Script};

use super::Failure;

/// `tests/schema` keeps it true to the code.
pub(super) const SCHEMA: &str = include_str!("../../packaging/show.schema.json");
const SHOW: &str = include_str!("../../packaging/starter/show.yaml");
const MENU: &str = include_str!("../../packaging/starter/menu.csv");
const SAMPLES: [(&str, &str); 2] = [
    ("pictures/coffee.svg", include_str!("../../packaging/starter/pictures/coffee.svg")),
    ("pictures/lemons.svg", include_str!("../../packaging/starter/pictures/lemons.svg")),
];

pub(super) fn init(folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
    // A show under another name would be hidden by this one.
    refuse_taken(SHOW_NAMES.map(|name| folder.join(name)))?;
    // What the folder plays now goes on playing, and uncropped as it is now.
    let has_pictures =
        folder.is_dir() && Script::open(folder, Device::default(), Purpose::Play, || {}).refusal().is_none();
    let (samples, show, pictures) = if has_pictures {
        let show = SHOW.replace("source: pictures", "source: .").replace("fit: cover", "fit: contain");
        (&[][..], show, "It plays the pictures that were there already, beside a sample menu.")
    } else {
        (&SAMPLES[..], SHOW.to_owned(), "Put your own pictures in its `pictures` folder, in place of the samples.")
    };
    // The show comes last, as a player may be watching.
    let files = [samples, &[("menu.csv", MENU), ("show.schema.json", SCHEMA), ("show.yaml", &show)]].concat();
    let files: Vec<_> = files.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    refuse_taken(files.iter().map(|(path, _)| path.clone()))?;
    write_all(&files)?;

    let path = for_shell(folder);
    writeln!(out, "Wrote a show in {}. {pictures}", folder.display())?;
    writeln!(out, "Edit menu.csv in a spreadsheet, and show.yaml in a text editor. Then:\n")?;
    writeln!(out, "  Find mistakes:        placard check {path}")?;
    writeln!(out, "  See it as a picture:  placard render {path} -o /tmp/frame.png")?;
    writeln!(out, "  Play it on a display: placard play {path}")?;
    Ok(())
}

fn refuse_taken(paths: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
    paths.into_iter().find(|path| path.symlink_metadata().is_ok()).map_or(Ok(()), |path| Err(Failure::Taken(path)))
}

/// All of them or none, so that a second try finds nothing in its way.
fn write_all(files: &[(PathBuf, &str)]) -> Result<(), Failure> {
    let mut made = Vec::new();
    for (path, text) in files {
        let mut write = || -> io::Result<()> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::create_new(path)?;
            made.push(path);
            file.write_all(text.as_bytes())
        };
        if let Err(error) = write() {
            made.into_iter().for_each(|path| _ = fs::remove_file(path));
            return Err(Failure::Unwritten(path.clone(), error));
        }
    }
    Ok(())
}

fn for_shell(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
