//! Builds items from the keys of a show file.

mod animation;
mod component;
mod controls;
mod fallback;
mod image;
mod interaction;
mod item;
mod kinds;
mod layout;
mod pace;
mod pager;
mod playlist;
mod repeat;
mod scroll;
mod style;
mod text;
mod text_style;
mod video;
mod when;

use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;
use typed_arena::Arena;

use super::binding::Context;
use super::files::{Files, Mention};
use super::{header, value};
use crate::document::{Fault, Field, Severity, Stray};
use crate::locale::Locale;
use crate::media::{Fit, PictureFile, QrCode, TextStyle};
use crate::scene::items::Image;
use crate::scene::{Content, Item};
use crate::units::{Color, Vec2};
use component::Component;
pub(super) use interaction::Manners;
use interaction::References;
pub(super) use scroll::ListId;

const MAX_ITEMS: usize = 250_000;
const MAX_KEYFRAMES: usize = 2_000_000;
const LARGEST_SIZE: f64 = 100_000.0;

/// What is shared between the items of one show.
pub(super) struct Builder<'a> {
    pub(super) files: Files<'a>,
    /// What templates see outside any `for_each` or component.
    context: &'a Context,
    contexts: &'a Arena<Context>,
    components: Vec<Component<'a>>,
    /// Whether the items being built are components by themselves, to which a use may add keys.
    is_trying_components: bool,
    /// The device's own is only looked up for a show that needs it.
    zone: Option<TimeZone>,
    locale: Locale,
    default_style: TextStyle,
    texts: FxHashMap<&'a str, Arc<str>>,
    codes: FxHashMap<&'a str, Arc<QrCode>>,
    /// How many items and keyframes have been made.
    items: usize,
    keyframes: usize,
    /// How many lists have been shuffled.
    shuffles: u64,
    pub(super) manners: Manners,
    references: References<'a>,
    /// Tells the item being built from every other, and is the same in the next build.
    lineage: u64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        files: Files<'a>,
        context: &'a Context,
        contexts: &'a Arena<Context>,
        (zone, locale): (Option<TimeZone>, Locale),
    ) -> Self {
        let (components, is_trying_components, default_style, texts, codes, items, keyframes, shuffles) =
            Default::default();
        Self {
            files,
            context,
            contexts,
            components,
            is_trying_components,
            zone,
            locale,
            default_style,
            texts,
            codes,
            items,
            keyframes,
            shuffles,
            manners: Manners::default(),
            references: References::default(),
            lineage: 0,
        }
    }

    /// `roots` are those of the show file and then of the files that it includes.
    pub(super) fn show(&mut self, roots: &[Field<'a>]) -> Content {
        let root = roots[0].within(self.context);
        if root.is_empty() {
            root.error(Fault::new("the show file is empty", "start it with `items:`"));
            return plain(Vec::new());
        }
        let Some(mut fields) = root.fields("a show", "items: [{ type: text, text: Hello }]") else {
            return plain(Vec::new());
        };
        roots[1..].iter().for_each(|&root| self.include(root));
        self.define(fields.get_unresolved("components"));
        let size = fields.get("size").and_then(size);
        let background = fields.parse("background", value::color).unwrap_or(Color::BLACK);
        let mut items = self.children(fields.get("items"), 0);
        items.extend(self.fallback(fields.get("fallback"), &items, background));
        items.splice(0..0, self.show_handlers(&mut fields));
        if self.context.pass.is_rehearsal() {
            self.try_components();
        }
        header::KEYS.into_iter().for_each(|key| _ = fields.get_unresolved(key));
        fields.finish_with(|key| match key {
            "type" => Stray::Explained(Fault::new("a show has no `type`", "list its items under `items:`")),
            _ => stray_key(key),
        });
        Content { size, background, items }
    }

    fn include(&mut self, root: Field<'a>) {
        let Some(mut fields) = root.fields("an included file", "components: {}") else { return };
        self.define(fields.get_unresolved("components"));
        fields.get_unresolved("include");
        fields.finish_with(stray_key);
    }

    /// The show that a folder, a document or one picture stands for.
    pub(super) fn media(&mut self, path: &Path) -> Content {
        let slides = self.files.folder_at(path, None);
        plain(vec![match &slides[..] {
            [only] if *only.path == *path => self.slide(only, Fit::Contain, Default::default(), true).item,
            _ => self.slideshow(path),
        }])
    }

    fn room_for_items(&self) -> usize {
        MAX_ITEMS.saturating_sub(self.items)
    }

    /// Counts what is about to be made, and says whether the show has room for it.
    fn reserve(&mut self, mention: Mention, items: usize, keyframes: usize) -> bool {
        let fits = |builder: &Self| builder.items <= MAX_ITEMS && builder.keyframes <= MAX_KEYFRAMES;
        if !fits(self) {
            return false;
        }
        self.items = self.items.saturating_add(items);
        self.keyframes = self.keyframes.saturating_add(keyframes);
        if !fits(self) {
            let (limit, noun) =
                if self.items > MAX_ITEMS { (MAX_ITEMS, "items") } else { (MAX_KEYFRAMES, "keyframes") };
            let fault = Fault::new(format!("the show has more than {limit} {noun}"), "use fewer");
            self.files.add(Severity::Error, mention, fault);
        }
        fits(self)
    }
}

pub(super) fn plain(items: Vec<Item>) -> Content {
    Content { size: None, background: Color::BLACK, items }
}

/// `x-` keys are a place for anchors.
fn stray_key(key: &str) -> Stray {
    if key.starts_with("x-") { Stray::Allowed } else { Stray::Unknown }
}

fn picture(source: PictureFile, fit: Fit) -> Item {
    Item::new(Image { source, fit, radius: 0.0 })
}

fn size(field: Field) -> Option<Vec2> {
    let sides: Vec<_> = field.list("[1920, 1080]")?.collect();
    let [width, height] = sides[..] else {
        return field.fail(Fault::new("`size` needs a width and a height", "for example `size: [1920, 1080]`"));
    };
    let [width, height] = [width, height].map(|side| side.parse(|text| value::units(text, 1.0..=LARGEST_SIZE)));
    Some(Vec2::new(width?, height?))
}
