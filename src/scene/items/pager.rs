use std::sync::Arc;

use super::Transition;
use super::cues::{self, Cue};
use crate::graph::Node;
use crate::scene::{Footprint, Item, ItemId, ItemKind, Painter, Unready};
use crate::units::Time;

/// Shows one page. When it is described with another, it changes to that as soon as it has loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Pager {
    /// The page.
    pub page: Arc<Item>,
    /// Its place among the pages. A change to an earlier one runs backwards.
    pub number: usize,
    /// How it comes in.
    pub transition: Transition,
    /// Whether any page's transition [moves](Transition::moves).
    pub has_movement: bool,
}

#[derive(Default)]
struct Book {
    /// The page that is up, after the one that it is replacing.
    shown: Vec<Leaf>,
    /// The one that is loading, and since when one has been.
    coming: Option<(Leaf, Time)>,
    turned: u64,
}

struct Leaf {
    item: ItemId,
    pager: Pager,
    cue: Cue,
}

impl Pager {
    /// Gives the page its description, or begins to load it.
    fn open(&self, book: &mut Book, painter: &mut Painter<'_>) {
        let other = book.coming.take_if(|(leaf, _)| leaf.pager.number != self.number);
        let since = other.as_ref().map_or(painter.moment().now, |&(_, since)| since);
        other.into_iter().for_each(|(leaf, _)| painter.remove(leaf.item));
        let latest = book.coming.as_mut().map(|(leaf, _)| leaf).or(book.shown.last_mut());
        if let Some(leaf) = latest.filter(|leaf| leaf.pager.number == self.number) {
            if !Arc::ptr_eq(&std::mem::replace(&mut leaf.pager, self.clone()).page, &self.page) {
                painter.replace(leaf.item, (*self.page).clone());
            }
            return;
        }
        let transition = match book.shown.last() {
            Some(leaf) if leaf.pager.number > self.number => leaf.pager.transition.reversed(),
            _ => self.transition,
        };
        let item = painter.spawn((*self.page).clone());
        painter.set_aside(item, true);
        book.turned += 1;
        let cue = Cue { key: book.turned, node: painter.node_of(item), start: painter.start(), transition };
        book.coming = Some((Leaf { item, pager: self.clone(), cue }, since));
    }
}

impl ItemKind for Pager {
    fn name(&self) -> &'static str {
        "pages"
    }

    fn inner(&self) -> Option<&Item> {
        Some(&self.page)
    }

    fn footprint(&self) -> Footprint {
        Footprint::Boundless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (state, now) = (painter.state::<Book>(), painter.moment().now);
        let book = &mut *state.borrow_mut();
        if self.has_movement {
            painter.expect_movement();
        }
        self.open(book, painter);
        book.shown.iter().for_each(|leaf| _ = painter.update(leaf.item, leaf.cue.start));
        let start = if book.shown.is_empty() { painter.start() } else { now };
        let loaded = book.coming.take_if(|(leaf, _)| painter.update(leaf.item, start) != Err(Unready::Loading));
        if let Some((mut leaf, _)) = loaded {
            painter.set_aside(leaf.item, false);
            leaf.cue.start = start;
            book.shown.push(leaf);
        }
        let Cue { start, transition, .. } = book.shown.last().ok_or(Unready::Loading)?.cue;
        let is_changing = book.shown.len() > 1 && now < start + transition.length;
        if is_changing {
            painter.wake_at(start + transition.length);
            painter.settle_at(start + transition.length);
        }
        let gone = book.shown.len() - 1 - usize::from(is_changing);
        book.shown.drain(..gone).for_each(|leaf| painter.remove(leaf.item));

        let mut cues: Vec<_> = book.shown.iter().map(|leaf| leaf.cue).collect();
        // A page that is only waiting to be replaced takes no more touches.
        if let Some((cue, &(_, since))) = cues.last_mut().zip(book.coming.as_ref()) {
            cue.node = painter.part(0, Node { holds_at: Some(since), ..Node::default() }, vec![cue.node]);
        }
        cues::paint(painter, &cues, self.has_movement);
        Ok(())
    }
}
