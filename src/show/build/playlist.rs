//! Playlists and folders. One inside another becomes part of its programme.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::Builder;
use super::item::{EXAMPLE, Written};
use super::pace::Pace;
use crate::document::{Fault, Field, Fields};
use crate::media::{Fit, PictureFile};
use crate::scene::items::{Group, Mount, Playlist, Programme};
use crate::scene::{Item, Style};
use crate::schedule::When;
use crate::show::value;

impl<'a> Builder<'a> {
    /// The show that a folder of pictures stands for.
    pub(super) fn slideshow(&mut self, path: &Path) -> Item {
        let (pictures, pace) = (self.files.folder_at(path, None), Pace::default());
        let entries = Some(self.slides(None, &pictures, Fit::Contain, pace));
        Written { item: Item::new(Group::default()), pace, entries }.into_item()
    }

    pub(super) fn folder(&mut self, fields: &mut Fields<'a>, depth: usize, pace: Pace) -> Programme {
        let pictures = fields.require("source", "photos").map(|source| self.files.folder(source)).unwrap_or_default();
        let (fit, pace) = (fields.parse("fit", value::fit).unwrap_or_default(), pace.of_list(fields));
        let slides = self.slides(Some(fields.whole), &pictures, fit, pace);
        self.with_fallback(slides, fields, depth, pace)
    }

    fn slides(&mut self, mention: Option<Field>, pictures: &[PictureFile], fit: Fit, pace: Pace) -> Programme {
        if !self.reserve(mention, pictures.len(), 0) {
            return Programme::default();
        }
        let slides =
            pictures.iter().map(|file| self.slide(file, fit, pace, pictures.len() == 1).into()).collect::<Vec<_>>();
        self.arranged(slides, pace)
    }

    pub(super) fn playlist(&mut self, fields: &mut Fields<'a>, depth: usize, pace: Pace) -> Programme {
        let pace = pace.of_list(fields);
        let elements = fields.require("items", EXAMPLE).and_then(|list| list.list(EXAMPLE));
        if elements.as_ref().is_some_and(|elements| elements.len() == 0) {
            fields.whole.warning(Fault::new("this playlist has no entries", "list some under its `items`"));
        }
        let entries = self.entries(elements.into_iter().flatten(), depth, pace);
        self.with_fallback(entries, fields, depth, pace)
    }

    fn with_fallback(&mut self, main: Programme, fields: &mut Fields<'a>, depth: usize, pace: Pace) -> Programme {
        let Some(fallback) = fields.get("fallback") else { return main };
        main.or(self.entries(fallback.one_or_many(), depth, pace))
    }

    fn entries(&mut self, elements: impl Iterator<Item = Field<'a>>, depth: usize, pace: Pace) -> Programme {
        let mut parts = Vec::new();
        for element in elements {
            let visible = self.item(element, depth + 1, Some(pace)).into_iter().filter(|it| it.item.style.visible);
            parts.extend(visible.map(|written| self.part(element, written)));
        }
        self.arranged(parts, pace)
    }

    /// The playlist sees to an entry's `when`, so that the entry is still there under the transition that ends it.
    fn part(&mut self, field: Field, Written { mut item, pace, entries }: Written) -> Programme {
        let when = item.style.when.take();
        let inside = entries.is_none().then(|| hours_of_contents(&item)).flatten();
        let part = match entries {
            Some(inner) => self.framed(field, &item, inner),
            None => pace.entry(item).into(),
        };
        when.into_iter().chain(inside).fold(part, Programme::only)
    }

    fn arranged(&mut self, parts: impl IntoIterator<Item = Programme>, pace: Pace) -> Programme {
        if !pace.shuffles {
            return Programme::sequence(parts);
        }
        // Two zones that shuffle one folder should not show the same picture all the time.
        self.shuffles += 1;
        Programme::shuffled(parts, self.shuffles)
    }

    /// Puts each of a nested playlist's entries in a copy of `frame`, if that makes any difference.
    fn framed(&mut self, field: Field, frame: &Item, inner: Programme) -> Programme {
        if frame.style == Style::default() && frame.animations.is_empty() && frame.children.is_empty() {
            return inner;
        }
        let [items, keyframes] = weight(frame).map(|each| each.saturating_mul(inner.entries().len()));
        if !self.reserve(Some(field), items, keyframes) {
            return Programme::default();
        }
        inner.map(|subject| {
            let mut item = Item { kind: Arc::new(Mount), ..frame.clone() };
            item.children.insert(0, subject);
            item
        })
    }
}

/// Whether `item` only holds others, and none that can show.
pub(super) fn is_hollow(item: &Item) -> bool {
    let kind = &*item.kind as &dyn Any;
    let is_holder = kind.is::<Group>() || kind.downcast_ref().is_some_and(|list: &Playlist| list.entries().is_empty());
    !item.style.visible || is_holder && item.children.iter().all(is_hollow)
}

/// When a group has anything to show, if all that it holds has a schedule.
fn hours_of_contents(item: &Item) -> Option<When> {
    let children = item.children.iter().filter(|child| !is_hollow(child));
    let each = children.map(|child| child.style.when.clone().or_else(|| hours_of_contents(child)));
    (&*item.kind as &dyn Any).is::<Group>().then(|| each.collect::<Option<Vec<_>>>()?.into_iter().reduce(When::or))?
}

/// The items and the keyframes that a copy of `item` makes.
pub(super) fn weight(item: &Item) -> [usize; 2] {
    let own = [1, item.animations.iter().map(|animation| animation.keyframes.len()).sum()];
    item.children.iter().map(weight).fold(own, |sum, child| [sum[0] + child[0], sum[1] + child[1]])
}
