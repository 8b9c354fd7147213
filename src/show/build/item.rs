//! The keys that every item has.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::pace::Pace;
use super::playlist;
use super::repeat::{self, Instance};
use super::style::{shadows, style};
use super::{Builder, kinds, layout};
use crate::document::{Fault, Field, Stray, suggest};
use crate::media::PictureFile;
use crate::scene::Item;
use crate::scene::items::{Absent, Group, Image, Playlist, Programme};
use crate::show::{Purpose, value};
use crate::template;

/// How many items may lie inside one another. The scene recurses over them.
const MAX_DEPTH: usize = 64;
pub(super) const EXAMPLE: &str = "[{ type: text, text: Hello }]";

/// Keys and types that show files define, but that this version cannot play.
const UNSUPPORTED_KEYS: &[&str] = &["effects"];
const UNSUPPORTED_TYPES: &[&str] = &["view3d", "model", "cube"];

/// An item's `type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Group,
    Rect,
    Image,
    Video,
    Text,
    Clock,
    Ticker,
    Qr,
    Playlist,
    Folder,
    Pages,
    Scroll,
    Zoom,
    Slider,
    Input,
}

/// Each with what a message calls it.
const TYPES: &[(&str, (Type, &str))] = &[
    ("group", (Type::Group, "a `group`")),
    ("rect", (Type::Rect, "a `rect`")),
    ("image", (Type::Image, "an `image`")),
    ("video", (Type::Video, "a `video`")),
    ("text", (Type::Text, "a `text`")),
    ("clock", (Type::Clock, "a `clock`")),
    ("ticker", (Type::Ticker, "a `ticker`")),
    ("qr", (Type::Qr, "a `qr`")),
    ("playlist", (Type::Playlist, "a `playlist`")),
    ("folder", (Type::Folder, "a `folder`")),
    ("pages", (Type::Pages, "a `pages`")),
    ("scroll", (Type::Scroll, "a `scroll`")),
    ("zoom", (Type::Zoom, "a `zoom`")),
    ("slider", (Type::Slider, "a `slider`")),
    ("input", (Type::Input, "an `input`")),
];

/// An item as it was written, before it is known whether it joins a playlist.
pub(super) struct Written {
    /// For a playlist or folder, a group with its style, animations and children.
    pub(super) item: Item,
    pub(super) pace: Pace,
    /// Those of a playlist or folder.
    pub(super) entries: Option<Programme>,
}

impl Written {
    pub(super) fn into_item(self) -> Item {
        match self.entries {
            Some(entries) => Item { kind: Arc::new(Playlist::new(entries)), ..self.item },
            None => self.item,
        }
    }
}

impl<'a> Builder<'a> {
    /// The items in `list`, which lies inside `depth` others.
    pub(super) fn children(&mut self, list: Option<Field<'a>>, depth: usize) -> Vec<Item> {
        let Some(elements) = list.and_then(|list| list.list(EXAMPLE)) else { return Vec::new() };
        elements.flat_map(|element| self.item(element, depth, None)).map(Written::into_item).collect()
    }

    /// The items that `field` stands for. `playlist` is the pace of the playlist in which they are entries, if they are.
    pub(super) fn item(&mut self, field: Field<'a>, depth: usize, playlist: Option<Pace>) -> Vec<Written> {
        let mut all = Vec::new();
        self.instances(field).into_iter().for_each(|instance| self.add_instance(instance, depth, playlist, &mut all));
        all
    }

    /// None if it is hidden, or cannot be made.
    pub(super) fn instance(&mut self, instance: Instance<'a>, depth: usize) -> Option<Item> {
        let mut all = Vec::new();
        self.add_instance(instance, depth, None, &mut all);
        all.pop().map(Written::into_item)
    }

    /// Whether even what is not shown is built, for its mistakes.
    pub(super) fn builds_all(&self) -> bool {
        self.context.pass.is_rehearsal() || self.files.purpose == Purpose::Check
    }

    fn add_instance(&mut self, instance: Instance<'a>, depth: usize, playlist: Option<Pace>, all: &mut Vec<Written>) {
        let own = FxBuildHasher.hash_one((self.lineage, instance.field.span(), instance.key));
        let outer = std::mem::replace(&mut self.lineage, own);
        self.make(instance, depth, playlist, all);
        self.lineage = outer;
    }

    fn make(
        &mut self,
        Instance { field, key, is_page }: Instance<'a>,
        depth: usize,
        playlist: Option<Pace>,
        all: &mut Vec<Written>,
    ) -> Option<()> {
        if field.is_given() {
            let help = "write the item out, with `for_each` if it is for a list";
            return field.fail(Fault::new("data cannot be an item", help));
        } else if depth >= MAX_DEPTH {
            let message = format!("items are nested more than {MAX_DEPTH} deep");
            return field.fail(Fault::new(message, "put fewer groups inside one another"));
        }
        if !self.reserve(Some(field), 1, 0) {
            return None;
        }
        let mut fields = field.fields("an item", "{ type: image, source: photo.jpg }")?;
        repeat::skip_keys(&mut fields);
        is_page.then(|| fields.get_unresolved("transition"));
        let named = self.unfold(&mut fields).ok()?;
        // What is hidden is not built, so its templates may count on what `visible` has tested.
        let condition = fields.get_unresolved("visible").filter(|it| it.spelling().is_some_and(template::is_template));
        if condition.is_some_and(|condition| condition.resolved().switch() == Some(false)) {
            return None;
        }
        if let Some((named, name)) =
            named.zip(named.and_then(Field::spelling)).filter(|it| UNSUPPORTED_TYPES.contains(&it.1))
        {
            named.warning(left_out(&format!("`{name}` items")));
            return None;
        }
        let Some((kind, noun)) = named.and_then(|named| named.parse(|text| self.item_type(text))) else {
            // Its own keys cannot be judged, but those of every item can.
            style(&mut fields);
            self.children(fields.get("items").filter(|_| named.is_none()), depth + 1);
            let misspelt = |key: &str| named.is_none() && suggest::guess(key, &["type"]).is_some();
            fields.finish_with(|key| if misspelt(key) { Stray::Unknown } else { Stray::Allowed });
            return None;
        };
        fields.noun = noun;
        let has_turns = playlist.is_some() || matches!(kind, Type::Playlist | Type::Folder);
        let mut pace = if has_turns { playlist.unwrap_or_default().overridden(&mut fields) } else { Pace::default() };
        let mut handlers = Vec::new();
        let (content, entries) = match kind {
            Type::Playlist => (None, Some(self.playlist(&mut fields, depth, pace))),
            Type::Folder => (None, Some(self.folder(&mut fields, depth, pace))),
            Type::Group => (Some(kinds::group(&mut fields)), None),
            Type::Rect => (Some(kinds::rect(&mut fields)), None),
            Type::Image => (self.image(&mut fields), None),
            Type::Video => (self.video(&mut fields, playlist.and(Some(&mut pace)), &mut handlers), None),
            Type::Text => (Some(self.text(&mut fields)), None),
            Type::Clock => (Some(self.clock(&mut fields)), None),
            Type::Ticker => (Some(self.ticker(&mut fields)), None),
            Type::Qr => (self.qr(&mut fields), None),
            Type::Pages => (Some(self.pager(&mut fields, depth)), None),
            Type::Scroll => (Some(self.scroll(&mut fields, depth)), None),
            Type::Zoom => (Some(self.zoom(&mut fields, depth)), None),
            Type::Slider => (Some(self.slider(&mut fields, &mut handlers)), None),
            Type::Input => (Some(self.text_field(&mut fields, &mut handlers)), None),
        };
        let mut item =
            content.unwrap_or_else(|| if entries.is_some() { Item::new(Group::default()) } else { Item::new(Absent) });
        // Otherwise its siblings could be taken for it when it comes or goes.
        item.key = key.or(condition.map(|condition| FxBuildHasher.hash_one(condition.spelling())));
        item.style = style(&mut fields);
        let places_its_items = matches!(kind, Type::Playlist | Type::Pages | Type::Scroll | Type::Zoom);
        // The idle reset has to put these back.
        matches!(kind, Type::Scroll | Type::Zoom).then(|| self.context.pass.note_binding());
        // A ticker has a `gap` of its own, and all text a `shadow`.
        if !(places_its_items || kind == Type::Ticker) {
            item.style.layout = layout::layout(&mut fields);
        }
        if !matches!(kind, Type::Text | Type::Clock | Type::Ticker) {
            item.style.shadows = shadows(&mut fields);
        }
        item.style.when = self.when(&mut fields);
        item.line = field.report.line(field.span()).filter(|_| std::ptr::eq(field.report, self.files.report));
        let has_color = match kind {
            Type::Rect => !fields.has("gradient"),
            _ => matches!(kind, Type::Text | Type::Clock | Type::Ticker),
        };
        let cued;
        (item.animations, cued) = self.animations(fields.get("animate"), has_color, kind == Type::Qr);
        item.style.interaction = self.interaction(&mut fields, handlers, cued);
        if !places_its_items {
            item.children = self.children(fields.get("items"), depth + 1);
        }
        // A rehearsal does not know the sizes that templates give, and the performance that follows does.
        if !(self.context.pass.is_rehearsal() && self.context.pass.is_bound()) {
            layout::warn_of_collapsed(fields.whole, &item);
        }
        let document =
            (&*item.kind as &dyn Any).downcast_ref::<Image>().filter(|_| playlist.is_some() && !fields.has("page"));
        // Data has left it empty, and its turn would be a blank screen.
        let is_left_empty =
            playlist.is_some() && kind == Type::Group && fields.has("items") && playlist::is_hollow(&item);
        if depth == 0 && self.is_trying_components {
            fields.forgive_missing();
        }
        fields.finish_with(stray_key);
        if is_left_empty {
            return None;
        }
        let later_pages = document.map(|image| self.later_pages(field, &item, image)).unwrap_or_default();
        all.push(Written { item, pace, entries });
        all.extend(later_pages.into_iter().map(|item| Written { item, pace, entries: None }));
        Some(())
    }

    /// As an entry of a playlist, a document is one entry a page.
    fn later_pages(&mut self, field: Field, first: &Item, image: &Image) -> Vec<Item> {
        let pages: Vec<_> = self.files.pages(&image.source).skip(1).collect();
        let [items, keyframes] = playlist::weight(first).map(|each| each.saturating_mul(pages.len()));
        if !self.reserve(Some(field), items, keyframes) {
            return Vec::new();
        }
        let key = |page| first.key.map(|key| FxBuildHasher.hash_one((key, page)));
        let item = |source: PictureFile| Item {
            key: key(source.page),
            kind: Arc::new(Image { source, ..image.clone() }),
            ..first.clone()
        };
        pages.into_iter().map(item).collect()
    }

    fn item_type(&self, text: &str) -> Result<(Type, &'static str), Fault> {
        let component = || suggest::near_spelling(text, self.components.iter().map(|component| component.name));
        let button = || (text == "button").then(|| "use a `rect` with `on_tap`".to_owned());
        value::keyword(text, "item type", TYPES).map_err(|fault| fault.prefer(component().or_else(button)))
    }
}

/// Whether `name` is that of a built-in type.
pub(super) fn is_type(name: &str) -> bool {
    TYPES.iter().map(|(own, _)| own).chain(UNSUPPORTED_TYPES).any(|own| own.eq_ignore_ascii_case(name))
}

fn left_out(what: &str) -> Fault {
    Fault::unsupported(what).prefer(Some("the rest plays without it".into()))
}

fn stray_key(key: &str) -> Stray {
    match key {
        "duration" | "transition" | "pan_zoom" | "pan_zoom_depth" => Stray::Explained(Fault::new(
            format!("`{key}` is only for a playlist and its entries"),
            "put this item in the `items` of a `playlist`, or remove the key",
        )),
        "on_click" | "onclick" | "on_press" | "on_touch" => {
            Stray::Explained(Fault::new(format!("there is no `{key}`"), "write `on_tap`"))
        }
        _ if UNSUPPORTED_KEYS.contains(&key) => Stray::Ignored(left_out(&format!("`{key}`"))),
        _ => layout::stray_key(key),
    }
}
