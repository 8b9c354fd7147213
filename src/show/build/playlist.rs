//! Playlists and folders. One inside another is flattened into its entries.

use std::path::Path;
use std::sync::Arc;

use super::item::{EXAMPLE, Written};
use super::{Builder, picture};
use crate::document::{Fault, Field, Fields, Span, Stray};
use crate::media::Fit;
use crate::scene::items::{Entry, Group, Mount, Transition};
use crate::scene::{Item, Style};
use crate::show::value;
use crate::units::Time;

const DEFAULT_DURATION: Time = Time::from_millis(10_000);
const DEFAULT_FADE: Time = Time::from_millis(1000);

/// How long an entry stays and how it comes in. An entry inherits each from the playlists around it.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    duration: Time,
    fades: bool,
    fade: Time,
}

impl Default for Pace {
    fn default() -> Self {
        Self { duration: DEFAULT_DURATION, fades: true, fade: DEFAULT_FADE }
    }
}

impl Pace {
    pub(super) fn overridden(mut self, fields: &mut Fields) -> Self {
        self.duration = fields.parse("duration", value::period).unwrap_or(self.duration);
        if let Some(transition) = fields.get("transition") {
            self.set_transition(transition);
        }
        self
    }

    fn set_transition(&mut self, field: Field) {
        if !field.is_mapping() {
            self.fades = field.parse(fades).unwrap_or(self.fades);
        } else if let Some(mut fields) = field.fields("a transition", "{ type: fade, duration: 1s }") {
            let kind = fields.get("type").map(|kind| kind.parse(fades));
            self.fades = kind.flatten().unwrap_or(true);
            self.fade = fields.parse("duration", value::duration).unwrap_or(self.fade);
            // The keys of a type that was refused cannot be judged.
            fields.finish_with(|_| if kind == Some(None) { Stray::Allowed } else { Stray::Unknown });
        }
    }

    pub(super) fn turn(self) -> (Time, Transition) {
        let fade = self.fade.min(self.duration);
        (self.duration, if self.fades && fade > Time::ZERO { Transition::Fade(fade) } else { Transition::Cut })
    }

    fn entry(self, item: Item) -> Entry {
        let (duration, transition) = self.turn();
        Entry { item, duration, transition }
    }
}

fn fades(text: &str) -> Result<bool, Fault> {
    match text {
        "shader" => Err(Fault::unsupported("`shader` transitions")),
        _ => value::keyword(text, "transition", &[("fade", true), ("none", false)]),
    }
}

impl<'a> Builder<'a> {
    /// The show that a folder of pictures stands for.
    pub(in crate::show) fn slideshow(&mut self, path: &Path) -> Item {
        let (pictures, pace) = (self.files.folder_at(path, None), Pace::default());
        let entries = Some(self.slides(None, &pictures, Fit::Contain, pace));
        Written { item: Item::new(Group::default()), pace, entries }.into_item()
    }

    pub(super) fn folder(&mut self, fields: &mut Fields<'a>, pace: Pace) -> Vec<Entry> {
        let pictures = fields.require("source", "photos").map(|source| self.files.folder(source)).unwrap_or_default();
        let fit = fields.parse("fit", value::fit).unwrap_or_default();
        self.slides(Some(fields.whole.span()), &pictures, fit, pace)
    }

    fn slides(&mut self, span: Option<Span>, pictures: &[Arc<Path>], fit: Fit, pace: Pace) -> Vec<Entry> {
        if !self.reserve(span, pictures.len(), 0) {
            return Vec::new();
        }
        pictures.iter().map(|source| pace.entry(picture(source.clone(), fit))).collect()
    }

    pub(super) fn playlist(&mut self, fields: &mut Fields<'a>, depth: usize, pace: Pace) -> Vec<Entry> {
        let mut entries = Vec::new();
        let Some(elements) = fields.require("items", EXAMPLE).and_then(|list| list.list(EXAMPLE)) else {
            return entries;
        };
        if elements.len() == 0 {
            fields.whole.warning(Fault::new("this playlist has no entries", "list some under its `items`"));
        }
        for element in elements {
            match self.item(element, depth + 1, Some(pace)).filter(|written| written.item.style.visible) {
                Some(Written { item, entries: Some(inner), .. }) => entries.extend(self.framed(element, &item, inner)),
                Some(Written { item, pace, entries: None }) => entries.push(pace.entry(item)),
                None => {}
            }
        }
        entries
    }

    /// Puts each of a nested playlist's entries in a copy of `frame`, if that makes any difference.
    fn framed(&mut self, field: Field, frame: &Item, entries: Vec<Entry>) -> Vec<Entry> {
        if frame.style == Style::default() && frame.animations.is_empty() && frame.children.is_empty() {
            return entries;
        }
        let [items, keyframes] = weight(frame).map(|each| each.saturating_mul(entries.len()));
        if !self.reserve(Some(field.span()), items, keyframes) {
            return Vec::new();
        }
        let framed = entries.into_iter().map(|entry| {
            let mut item = Item { kind: Arc::new(Mount), ..frame.clone() };
            item.children.insert(0, entry.item);
            Entry { item, ..entry }
        });
        framed.collect()
    }
}

/// The items and the keyframes that a copy of `item` makes.
fn weight(item: &Item) -> [usize; 2] {
    let own = [1, item.animations.iter().map(|animation| animation.keyframes.len()).sum()];
    item.children.iter().map(weight).fold(own, |sum, child| [sum[0] + child[0], sum[1] + child[1]])
}
