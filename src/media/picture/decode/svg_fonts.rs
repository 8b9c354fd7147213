//! The system's fonts, for the text in an SVG.

use std::sync::{LazyLock, Mutex, MutexGuard};

use fontique::{
    Attributes, Collection, CollectionOptions, FontStyle, FontWeight, FontWidth, GenericFamily, QueryFamily, QueryFont,
    QueryStatus, SourceCache,
};
use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver};

/// They are listed only once an SVG turns out to have text.
pub(super) struct Fonts(LazyLock<Mutex<Library>>);

struct Library {
    installed: Collection,
    files: SourceCache,
    /// A key is a place in this.
    found: Vec<QueryFont>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        Self(LazyLock::new(|| {
            let installed = Collection::new(CollectionOptions::default());
            Mutex::new(Library { installed, files: SourceCache::default(), found: Vec::new() })
        }))
    }

    fn library(&self) -> MutexGuard<'_, Library> {
        crate::sync::lock(&self.0)
    }

    /// The first of `families` that `suits`, in the style of `font`. The default sans-serif is tried after them.
    fn find<'a>(
        &self,
        families: impl Iterator<Item = QueryFamily<'a>>,
        font: &Font,
        suits: impl Fn(&QueryFont, FontKey) -> bool,
    ) -> Option<FontKey> {
        let Library { installed, files, found } = &mut *self.library();
        let style = if font.style() == usvg::FontStyle::Normal { FontStyle::Normal } else { FontStyle::Italic };
        let mut query = installed.query(files);
        query.set_families(families.chain([GenericFamily::SansSerif.into()]));
        query.set_attributes(Attributes::new(FontWidth::NORMAL, style, FontWeight::new(font.weight().into())));
        let mut chosen = None;
        query.matches_with(|face| {
            let known = found.iter().position(|other| (other.family, other.index) == (face.family, face.index));
            let key = FontKey(known.unwrap_or(found.len()) as u64);
            if !suits(face, key) {
                return QueryStatus::Continue;
            }
            found.extend(known.is_none().then(|| face.clone()));
            chosen = Some(key);
            QueryStatus::Stop
        });
        chosen
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let families = font.families().iter().map(|family| match family {
            FontFamily::Named(name) => QueryFamily::Named(name),
            FontFamily::Serif => GenericFamily::Serif.into(),
            FontFamily::SansSerif => GenericFamily::SansSerif.into(),
            FontFamily::Cursive => GenericFamily::Cursive.into(),
            FontFamily::Fantasy => GenericFamily::Fantasy.into(),
            FontFamily::Monospace => GenericFamily::Monospace.into(),
        });
        self.find(families, font, |_, _| true)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let all: Vec<String> = self.library().installed.family_names().map(str::to_owned).collect();
        let preferred = [GenericFamily::SansSerif, GenericFamily::Emoji].map(QueryFamily::from);
        let families = preferred.into_iter().chain(all.iter().map(|name| QueryFamily::Named(name)));
        self.find(families, font, |face, key| {
            !used.contains(&key)
                && face.charmap().and_then(|glyphs| glyphs.map(character)).is_some_and(|glyph| glyph != 0)
        })
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face = self.library().found.get(key.0 as usize)?.clone();
        Some(FontData::new(face.blob, face.index))
    }
}
