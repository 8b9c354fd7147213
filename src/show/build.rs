//! Builds items from the keys of a show file.

mod animation;
mod fallback;
mod image;
mod item;
mod kinds;
mod layout;
mod pace;
mod playlist;
mod style;
mod text;
mod when;

use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;

use super::files::Files;
use super::{Show, value};
use crate::document::{Fault, Field, Problems, Report, Severity, Span, Stray};
use crate::locale::Locale;
use crate::media::{Fit, QrCode, TextStyle};
use crate::scene::items::Image;
use crate::scene::{Content, Item};
use crate::units::{Color, Vec2};

const MAX_ITEMS: usize = 250_000;
const MAX_KEYFRAMES: usize = 2_000_000;
const LARGEST_SIZE: f64 = 100_000.0;

/// What is shared between the items of one show.
pub(super) struct Builder<'a> {
    report: &'a Report<'a>,
    pub(super) files: Files<'a>,
    /// The device's own is only looked up for a show that needs it.
    zone: Option<TimeZone>,
    pub(super) locale: Locale,
    default_style: TextStyle,
    line_starts: Vec<usize>,
    texts: FxHashMap<&'a str, Arc<str>>,
    codes: FxHashMap<&'a str, Arc<QrCode>>,
    /// How many items and keyframes have been made.
    items: usize,
    keyframes: usize,
    /// How many lists have been shuffled.
    shuffles: u64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(report: &'a Report<'a>, files: Files<'a>, zone: Option<TimeZone>) -> Self {
        Self {
            report,
            files,
            zone,
            locale: Locale::default(),
            default_style: TextStyle::default(),
            line_starts: [0].into_iter().chain(report.text().match_indices('\n').map(|(at, _)| at + 1)).collect(),
            texts: FxHashMap::default(),
            codes: FxHashMap::default(),
            items: 0,
            keyframes: 0,
            shuffles: 0,
        }
    }

    pub(super) fn show(&mut self, root: Field<'a>) -> Show {
        if root.is_empty() {
            root.error(Fault::new("the show file is empty", "start it with `items:`"));
            return Show::of(Vec::new());
        }
        let Some(mut fields) = root.fields("a show", "items: [{ type: text, text: Hello }]") else {
            return Show::of(Vec::new());
        };
        let size = fields.get("size").and_then(size);
        let background = fields.parse("background", value::color).unwrap_or(Color::BLACK);
        self.zone = fields.parse("timezone", value::time_zone).or(self.zone.take());
        self.locale = fields.parse("locale", Locale::parse).unwrap_or(self.locale.clone());
        let mut items = self.children(fields.get("items"), 0);
        items.extend(self.fallback(fields.get("fallback"), &items, background));
        fields.finish_with(|key| match key {
            "data" | "state" => Stray::Explained(Fault::unsupported(&format!("`{key}`"))),
            "type" => Stray::Explained(Fault::new("a show has no `type`", "list its items under `items:`")),
            _ if key.starts_with("x-") => Stray::Allowed,
            _ => Stray::Unknown,
        });
        Show { content: Content { size, background, items }, warnings: Problems::default() }
    }

    pub(super) fn single_picture(&mut self, path: &Path) -> Item {
        picture(self.files.picture_at(path, None), Fit::Contain)
    }

    /// Counts what is about to be made, and says whether the show has room for it.
    fn reserve(&mut self, span: Option<Span>, items: usize, keyframes: usize) -> bool {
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
            self.report.add(Severity::Error, span, fault);
        }
        fits(self)
    }
}

fn picture(source: Arc<Path>, fit: Fit) -> Item {
    Item::new(Image { source: (&*source).into(), fit, radius: 0.0 })
}

fn size(field: Field) -> Option<Vec2> {
    let sides: Vec<_> = field.list("[1920, 1080]")?.collect();
    let [width, height] = sides[..] else {
        return field.fail(Fault::new("`size` needs a width and a height", "for example `size: [1920, 1080]`"));
    };
    let [width, height] = [width, height].map(|side| side.parse(|text| value::units(text, 1.0..=LARGEST_SIZE)));
    Some(Vec2::new(width?, height?))
}
