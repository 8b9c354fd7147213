//! The fonts that a show names or brings along, and the characters that none has.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Files, Mention, path_spelt, unreachable};
use crate::document::{Fault, Field, Severity, quoted, quoted_path, suggest};
use crate::media::{Family, Font, FontFile, MAX_FONT_BYTES, TextRequest, TextStyle, Typesetter};
use crate::show::Purpose;
use crate::show::disk::Found;

const MAX_NEARBY_FONTS: usize = 1000;

#[derive(Default)]
pub(super) struct Fonts<'a> {
    /// By the file from which their paths start, their spelling, and whether a template gave that.
    named: FxHashMap<(&'a Path, &'a str, bool), (Font, Field<'a>)>,
    nearby: Option<Arc<[FontFile]>>,
    /// Those that a check has yet to set.
    texts: FxHashMap<(Arc<str>, TextStyle), Field<'a>>,
}

impl<'a> Files<'a> {
    /// The families and files of a CSS `list`, which is the text of `field`.
    pub(in crate::show) fn font(&mut self, list: &'a str, field: Field<'a>) -> Font {
        let key = (self.origin_of(field), list, field.is_given());
        if let Some((known, _)) = self.fonts.named.get(&key) {
            return known.clone();
        }
        let font = Font::parse(list, |spelling| self.font_at(&path_spelt(key.0, spelling, field)?, Some(field)));
        self.fonts.named.insert(key, (font.clone(), field));
        font
    }

    /// The font files beside the show file and in its `fonts` folder.
    pub(in crate::show) fn nearby_fonts(&mut self) -> Arc<[FontFile]> {
        if let Some(known) = &self.fonts.nearby {
            return known.clone();
        }
        let (mut files, mut bytes) = (Vec::new(), 0);
        for (path, size) in self.disk.fonts(self.report.path.parent().unwrap_or(Path::new(""))).iter() {
            let Found::File(version) = self.disk.find(path) else { continue };
            if bytes + size > MAX_FONT_BYTES || files.len() == MAX_NEARBY_FONTS {
                let limits = format!("{MAX_NEARBY_FONTS} files or {} MiB", MAX_FONT_BYTES >> 20);
                let fault = Fault::new(
                    format!("the show's fonts come to more than {limits}"),
                    "remove those that it does not use",
                );
                self.add(Severity::Warning, None, fault);
                continue;
            }
            bytes += size;
            files.push(FontFile { path: path.as_path().into(), version });
        }
        self.fonts.nearby.insert(files.into()).clone()
    }

    /// Keeps a text for a check to look for its characters.
    pub(in crate::show) fn note_text(&mut self, text: &str, style: &TextStyle, field: Field<'a>) {
        if self.purpose == Purpose::Check && !text.is_ascii() {
            self.fonts.texts.entry((text.into(), style.clone())).or_insert(field);
        }
    }

    pub(super) fn verify_fonts(&self) {
        // Only a show without text has not looked for them.
        let Some(nearby) = &self.fonts.nearby else { return };
        let unfit = |file: &FontFile| {
            Some(Fault::bare(format!("cannot use {}: {}", quoted_path(&file.path), file.read().err()?)))
        };
        let mut usable = Vec::new();
        for file in nearby.iter() {
            unfit(file).map_or_else(|| usable.push(file.clone()), |fault| self.add(Severity::Warning, None, fault));
        }
        let (usable, mut typesetter) = (Arc::from(usable), Typesetter::new());
        for ((_, list, _), (font, field)) in &self.fonts.named {
            let files = || font.0.iter().filter_map(Family::file);
            files().filter_map(unfit).for_each(|fault| field.error(fault));
            if files().next().is_none() && !font.0.is_empty() && !typesetter.has_font(font, &usable) {
                let help = "put its file in the show's `fonts` folder, or name a family that `fc-list : family` prints";
                let fault = Fault::new(format!("the font {} is not installed", quoted(list)), help);
                field.warning(fault.prefer(suggest::near_spelling(list, typesetter.family_names())));
            }
        }
        for ((text, style), field) in &self.fonts.texts {
            let (text, style) = (text.clone(), TextStyle { nearby_fonts: usable.clone(), ..style.clone() });
            let unseen = TextRequest { text, style, width: None, height: None, scale: 0.0, zoom: 1.0, max_side: 0 };
            let missing = typesetter.set(&unseen).map(|text| text.missing).unwrap_or_default();
            missing
                .remedy()
                .into_iter()
                .for_each(|help| field.warning(Fault::new(format!("no font has {missing}"), help)));
        }
    }

    fn font_at(&mut self, path: &Path, mention: Mention<'a>) -> Option<FontFile> {
        let fault = match self.disk.find(path) {
            Found::File(version) => return Some(FontFile { path: path.into(), version }),
            Found::Unfinished => return None,
            Found::Nothing(error) => unreachable(path, error, mention),
            Found::Folder | Found::Other => {
                Fault::new(format!("{} is not a file", quoted_path(path)), "name a font file")
            }
        };
        self.unusable(mention, fault);
        None
    }
}
