//! A show file, and the files that it includes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{Disk, Found};
use super::files;
use super::folder::{FileKind, SHOW_NAMES};
use crate::document::{Document, Fault, Problems, Severity, Source};

const MAX_INCLUDES: usize = 100;
const MAX_MEBIBYTES: usize = 64;
/// Of the stored copy.
const FORMAT: u64 = 1;

/// The text of each file, by its path from the show file's folder.
type Texts = BTreeMap<String, String>;

/// The show file comes first. A folder of pictures, or one picture, has no files.
#[derive(Default)]
pub(super) struct Manuscript {
    pub(super) documents: Vec<Document>,
    /// Those of reading and parsing.
    pub(super) problems: Problems,
}

/// The show file that `path` stands for, if it stands for one.
pub(super) fn show_file(path: &Path, disk: &mut Disk) -> Option<PathBuf> {
    match disk.find(path) {
        Found::Folder => SHOW_NAMES
            .iter()
            .map(|name| path.join(name))
            .find(|file| !matches!(disk.find(file), Found::Nothing(_)) || file.is_symlink()),
        Found::Nothing(_) => None,
        _ => (FileKind::of(path) == FileKind::Other).then(|| path.to_owned()),
    }
}

impl Manuscript {
    pub(super) fn read(file: &Path, disk: &mut Disk) -> Self {
        Self::gather(file, |path| {
            disk.find(path);
            Source::read(path, if path == file { "show file" } else { "included file" })
                .map_err(|problem| Problems::from(*problem))
        })
    }

    /// The show `file` as [`Self::store`] has kept it at `copy`.
    pub(super) fn stored(file: &Path, copy: &Path) -> Option<Self> {
        let (FORMAT, texts): (u64, Texts) = serde_json::from_slice(&std::fs::read(copy).ok()?).ok()? else {
            return None;
        };
        let manuscript = Self::gather(file, |path| {
            texts.get(&name(file, path)).map(|text| Source::new(text)).ok_or_else(Problems::default)
        });
        (!manuscript.documents.is_empty()).then_some(manuscript)
    }

    pub(super) fn store(&self, copy: &Path) -> io::Result<()> {
        let Some(main) = self.documents.first() else { return Ok(()) };
        let texts: BTreeMap<_, _> = self.documents.iter().map(|it| (name(&main.path, &it.path), it.text())).collect();
        let bytes = serde_json::to_vec(&(FORMAT, texts))?;
        // Most starts find it unchanged, and an SD card wears.
        if std::fs::read(copy).is_ok_and(|before| before == bytes) { Ok(()) } else { crate::store::write(copy, &bytes) }
    }

    fn gather(file: &Path, mut read: impl FnMut(&Path) -> Result<Source, Problems>) -> Self {
        let (mut manuscript, mut paths, mut bytes) = (Self::default(), vec![file.to_owned()], 0);
        for index in 0.. {
            let Some(path) = paths.get(index) else { break };
            let (document, problems) = match read(path) {
                Ok(source) => Document::parse(path, source),
                Err(problems) => {
                    manuscript.problems.append(problems);
                    continue;
                }
            };
            bytes += document.text().len();
            let report = document.report();
            let list = document.root(&report).and_then(|root| root.peek("include")).filter(|list| !list.is_empty());
            for named in list.into_iter().flat_map(|list| list.one_or_many()) {
                let Some(path) = files::local_path(named)
                    .map(|path| tidy(&path))
                    .filter(|path| !paths.contains(path) && *path != tidy(file))
                else {
                    continue;
                };
                if paths.len() > MAX_INCLUDES {
                    named.error(Fault::new(
                        format!("the show includes more than {MAX_INCLUDES} files"),
                        "include fewer",
                    ));
                    break;
                }
                paths.push(path);
            }
            manuscript.problems.append(problems);
            manuscript.problems.merge(report.take_problems());
            manuscript.documents.push(document);
            if bytes > MAX_MEBIBYTES << 20 && index + 1 < paths.len() {
                let report = manuscript.documents[0].report();
                let fault = Fault::new(
                    format!("with the files that it includes, the show is larger than {MAX_MEBIBYTES} MiB"),
                    "include fewer",
                );
                report.add(Severity::Error, None, fault);
                let problems = report.take_problems();
                manuscript.problems.merge(problems);
                break;
            }
        }
        manuscript
    }
}

fn name(show_file: &Path, path: &Path) -> String {
    let folder = tidy(show_file.parent().unwrap_or(show_file));
    tidy(path).strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned()
}

/// Without `.`, and with each `..` taken back, so that a file has one name however it is reached.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|part| part.as_os_str() != ".") {
        let goes_back = part.as_os_str() == ".." && tidy.file_name().is_some() && !tidy.is_symlink();
        if goes_back { _ = tidy.pop() } else { tidy.push(part) }
    }
    tidy
}
