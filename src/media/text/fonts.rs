//! The fonts that there are, and the order in which to try them.

use std::borrow::Cow;
use std::sync::Arc;

use icu_properties::props::Script;
use icu_properties::{PropertyNamesLong, PropertyNamesShort};
use parley::fontique::{self, Blob, Collection, FallbackKey, FamilyId, FontInfoOverride};
use parley::{FontContext, FontFamilyName, GenericFamily};
use rustc_hash::FxHashMap;

use super::{Family, Font, FontFile, Language};

pub(super) struct Fonts {
    pub(super) context: FontContext,
    /// As it was before any file was added.
    system: Collection,
    nearby: Arc<[FontFile]>,
    /// The families of the nearby files.
    own: Vec<FamilyId>,
    /// The files that have been added under their paths.
    by_path: Vec<FontFile>,
    /// None for a file that is no font.
    contents: FxHashMap<FontFile, Option<Blob<u8>>>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let context = FontContext::new();
        let (system, contents) = (context.collection.clone(), FxHashMap::default());
        Self { context, system, nearby: Arc::default(), own: Vec::new(), by_path: Vec::new(), contents }
    }

    /// Reads the files that are new or have changed.
    pub(super) fn prepare<'a>(&mut self, nearby: &Arc<[FontFile]>, fonts: impl IntoIterator<Item = &'a Font>) {
        let named: Vec<_> = fonts.into_iter().flat_map(|font| &*font.0).filter_map(Family::file).collect();
        let is_outdated = |old: &FontFile| named.iter().any(|new| new.path == old.path && new.version != old.version);
        if self.nearby != *nearby || self.by_path.iter().any(is_outdated) {
            self.contents.retain(|file, _| nearby.contains(file) || named.contains(&file));
            (self.context.collection, self.nearby) = (self.system.clone(), nearby.clone());
            self.own = nearby.iter().flat_map(|file| self.add(file, None)).collect();
            self.by_path.clear();
        }
        for file in named {
            if !self.by_path.contains(file) {
                self.add(file, Some(&file.path.to_string_lossy()));
                self.by_path.push(file.clone());
            }
        }
    }

    pub(super) fn is_empty(&mut self) -> bool {
        self.context.collection.family_names().next().is_none()
    }

    pub(super) fn has(&mut self, font: &Font) -> bool {
        let collection = &mut self.context.collection;
        font.0.iter().map(name).any(|family| match family {
            FontFamilyName::Named(name) => collection.family_by_name(&name).is_some(),
            FontFamilyName::Generic(generic) => collection.generic_families(generic).next().is_some(),
        })
    }

    pub(super) fn family_names(&mut self) -> Vec<String> {
        self.context.collection.family_names().map(str::to_owned).collect()
    }

    /// The families of `font`, and after them all that may stand in for it in `scripts`.
    pub(super) fn stack(
        &mut self,
        font: &Font,
        scripts: &[Script],
        language: Option<Language>,
    ) -> Vec<FontFamilyName<'static>> {
        let collection = &mut self.context.collection;
        let named = |collection: &mut Collection, id: Option<FamilyId>| Some(collection.family_name(id?)?.to_owned());
        // A generic family goes on to every font that adds a character, in no useful order. Only its first goes first.
        let wanted: Vec<_> = font.0.iter().map(name).chain([GenericFamily::SansSerif.into()]).collect();
        let mut names = Vec::new();
        for family in &wanted {
            names.extend(match family {
                FontFamilyName::Named(name) => Some(name.to_string()),
                FontFamilyName::Generic(generic) => {
                    let first = collection.generic_families(*generic).next();
                    named(collection, first)
                }
            });
        }
        for &script in scripts {
            // fontconfig likes all of Noto's designs for a script alike, the ornamental ones too.
            let plain =
                PropertyNamesLong::new().get(script).map(|name| format!("Noto Sans {}", name.replace('_', " ")));
            let code = PropertyNamesShort::new().get(script).and_then(|code| fontique::Script::parse(code).ok());
            let chosen =
                code.and_then(|code| collection.fallback_families(FallbackKey::new(code, language.as_ref())).next());
            for family in plain.into_iter().chain(named(collection, chosen)) {
                names.extend(wanted.contains(&GenericFamily::Serif.into()).then(|| family.replace("Sans", "Serif")));
                names.push(family);
            }
        }
        names.extend(self.own.iter().filter_map(|&id| named(collection, Some(id))));
        let generics = wanted.into_iter().filter(|family| matches!(family, FontFamilyName::Generic(_)));
        names.into_iter().map(|name| FontFamilyName::Named(name.into())).chain(generics).collect()
    }

    /// Adds a file's fonts, as one family if that is given a `name`.
    fn add(&mut self, file: &FontFile, name: Option<&str>) -> Vec<FamilyId> {
        let read = || {
            let warn = |error: &_| tracing::warn!("skipping the font {}: {error}", file.path.display());
            file.read().inspect_err(warn).ok().map(Blob::from)
        };
        let Some(bytes) = self.contents.entry(file.clone()).or_insert_with(read).clone() else { return Vec::new() };
        let renaming = FontInfoOverride { family_name: name, ..FontInfoOverride::default() };
        let mut families: Vec<_> =
            self.context.collection.register_fonts(bytes, Some(renaming)).into_iter().map(|(id, _)| id).collect();
        families.sort_unstable();
        families
    }
}

fn name(family: &Family) -> FontFamilyName<'static> {
    let named = |name: &str| FontFamilyName::Named(Cow::Owned(name.to_owned()));
    match family {
        Family::Named(name) => GenericFamily::parse(name).map_or_else(|| named(name), FontFamilyName::Generic),
        Family::File(file) => named(&file.path.to_string_lossy()),
    }
}
