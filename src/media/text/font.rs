//! How a text names its fonts.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use parley::FontFamilyName;
use swash::FontDataRef;

/// What all of a show's own font files may take. They are held in memory.
pub const MAX_FONT_BYTES: u64 = 128 << 20;

/// Families, in the order in which they are tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Font(pub Arc<[Family]>);

/// One entry of a [`Font`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// As fontconfig or a font file gives it, or one of CSS's such as `serif`.
    Named(Box<str>),
    /// Whatever this holds.
    File(FontFile),
}

/// A TrueType or OpenType file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FontFile {
    /// Where it is.
    pub path: Arc<Path>,
    /// Differs whenever the file's contents do, so that it is then read again.
    pub version: u64,
}

/// Why a file gives no font.
#[derive(Debug, thiserror::Error)]
pub enum FontError {
    /// The system refused.
    #[error("{0}; check the path and its permissions")]
    Unreadable(#[from] io::Error),
    /// It would take too much memory.
    #[error("it has more than {} MiB; use a font with fewer characters or styles", MAX_FONT_BYTES >> 20)]
    TooLarge,
    /// It is packed for browsers.
    #[error("it is a web font; use the .ttf or .otf file of the same font")]
    WebFont,
    /// It is something else, or is cut short.
    #[error("it is not a whole TrueType or OpenType font; copy the .ttf, .otf or .ttc file again")]
    NotAFont,
}

impl Font {
    /// Reads a CSS list. `file` finds each entry that is a font file's name, or has it left out.
    pub fn parse(list: &str, mut file: impl FnMut(&str) -> Option<FontFile>) -> Self {
        let families = FontFamilyName::parse_css_list(list).map_while(Result::ok).filter_map(|family| match family {
            FontFamilyName::Named(name) if is_font_name(Path::new(&*name)) => file(&name).map(Family::File),
            FontFamilyName::Named(name) => Some(Family::Named(name.into())),
            FontFamilyName::Generic(generic) => Some(Family::Named(generic.to_string().into())),
        });
        Self(families.collect())
    }
}

impl Family {
    /// Its file, if it is named by one.
    pub fn file(&self) -> Option<&FontFile> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

/// A CSS list of names.
impl From<&str> for Font {
    fn from(list: &str) -> Self {
        Self::parse(list, |_| None)
    }
}

impl FontFile {
    /// All its bytes, if they are a font's. A file that is mapped would end the process when someone overwrote it.
    pub fn read(&self) -> Result<Vec<u8>, FontError> {
        let bytes = match fs::metadata(&self.path)? {
            found if !found.is_file() => return Err(FontError::NotAFont),
            found if found.len() > MAX_FONT_BYTES => return Err(FontError::TooLarge),
            _ => fs::read(&self.path)?,
        };
        if bytes.starts_with(b"wOF") {
            return Err(FontError::WebFont);
        }
        let first = FontDataRef::new(&bytes).and_then(|fonts| fonts.get(0));
        let is_whole = first.is_some_and(|font| is_whole(font.data, font.offset as usize) == Some(true));
        if is_whole { Ok(bytes) } else { Err(FontError::NotAFont) }
    }
}

/// Whether a name ends as a font file's does.
pub fn is_font_name(path: &Path) -> bool {
    let endings = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// Whether every table in the directory at `offset` lies inside the file. Half a font has its name and few glyphs.
fn is_whole(file: &[u8], offset: usize) -> Option<bool> {
    let count = u16::from_be_bytes(*file.get(offset + 4..)?.first_chunk()?);
    let records = file.get(offset + 12..)?.as_chunks::<4>().0.as_chunks::<4>().0.get(..count.into())?;
    let end = |[.., start, length]: &[[u8; 4]; 4]| [start, length].map(|it| u64::from(u32::from_be_bytes(*it)));
    Some(records.iter().map(end).all(|[start, length]| start + length <= file.len() as u64))
}
