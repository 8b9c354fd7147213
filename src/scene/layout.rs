//! Rows, columns and grids.
//!
//! A container places its children when it is painted, by asking each how large it would be in this room or that.
//! Every item remembers its answers. When it changes it is asked the same questions again, and its container is
//! disturbed only if an answer differs. Remembering all of them also keeps deep nesting from costing more.

mod answer;
mod css;
mod dots;
mod pages;
mod pagination;
mod solver;
mod style;
mod visit;

use std::any::Any;
use std::rc::Rc;

pub use style::{AlignContent, AlignItems, Dots, Flow, GridTracks, Layout, Pages, Sizing, TrackSize, TrackSizes};

use super::sizing::{self, Side};
use super::{ItemId, Painter, Scene, Slot, Unready};
use crate::units::{Time, Vec2};
use answer::Answers;
use css::Outer;
use pagination::Book;

/// The box that a container has given an item, in the container's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) origin: Vec2,
    pub(super) size: Vec2,
    /// Whether its width and height are set from outside, so that a percentage of them means something.
    pub(super) definite: [bool; 2],
    /// What a percentage in its padding is of.
    pub(super) parent_width: f32,
}

/// Children with their places, in order.
type Places = Rc<[(ItemId, Place)]>;

/// What is kept for an item that has a layout, or lies in one.
pub(super) struct Member {
    outer: Outer,
    start: Time,
    /// Its children that are in its flow.
    children: Vec<ItemId>,
    answers: Answers,
    /// What its content was measured from.
    leases: Vec<Rc<dyn Any>>,
    /// Whether something in it has changed since its answers were last checked.
    is_doubtful: bool,
    /// Whether its container has yet to hear that it needs other room.
    has_changed: bool,
    /// Whether all in it has been let go, as it is on a page that is not shown. Its answers still hold.
    is_hollow: bool,
    /// When a size that is animated last moved its children.
    pub(super) carried_at: Time,
    /// Its children's places in a box like this one.
    arranged: Option<(Place, Places)>,
    book: Option<Box<Book>>,
}

impl Member {
    fn new(slot: &Slot) -> Self {
        Self {
            outer: Outer::of(slot, [Side::AUTO; 2]),
            start: Time::ZERO,
            children: Vec::new(),
            answers: Answers::default(),
            leases: Vec::new(),
            is_doubtful: false,
            has_changed: true,
            is_hollow: true,
            carried_at: Time::NEVER,
            arranged: None,
            book: None,
        }
    }

    /// Whether its content cannot be had.
    pub(super) fn has_failed(&self) -> bool {
        self.answers.has_failure()
    }

    /// Drops what followed from its children, from the one at `index` on.
    fn disturb(&mut self, index: usize) {
        (self.is_doubtful, self.arranged) = (true, None);
        self.book.iter_mut().for_each(|book| book.forget_from(index));
    }
}

/// Places the children of the item that is being painted, which has the box `place`.
pub(super) fn arrange(painter: &mut Painter<'_>, layout: &Layout, place: Place) -> Result<(), Unready> {
    let (id, start, place) = (painter.context.id, painter.start(), Place { origin: Vec2::ZERO, ..place });
    let scene = &mut *painter.context.scene;
    let refreshed = scene.refresh(id, start);
    scene.member(id).arranged.take_if(|(old, _)| *old != place || refreshed.is_err());
    refreshed?;
    if let Some(pages) = &layout.pages {
        return pages::paint(painter, pages, place);
    }
    if scene.member(id).arranged.is_none() {
        let children = scene.member(id).children.clone();
        let places = solver::arrange(scene, id, &children, place)?.places;
        scene.member(id).arranged = Some((place, places));
    }
    Ok(())
}

impl Scene {
    fn member(&mut self, id: ItemId) -> &mut Member {
        let slot = &mut self.slots[id];
        let member = slot.member.take().unwrap_or_else(|| Box::new(Member::new(slot)));
        slot.member.insert(member)
    }

    /// Brings what is known of an item and its flow up to date. If that must wait for a load, it is tried again then.
    pub(super) fn refresh(&mut self, id: ItemId, start: Time) -> Result<(), Unready> {
        let slot = &self.slots[id];
        if !slot.is_stale && slot.member.as_ref().is_some_and(|member| member.start == start && !member.is_hollow) {
            return Ok(());
        }
        self.restyle(id, start);
        (self.slots[id].is_stale, self.member(id).is_hollow) = (true, false);
        match &self.slots[id].style.layout {
            // The size of a list with pages owes nothing to its rows.
            Some(layout) if layout.pages.is_some() => {}
            Some(_) => self.refresh_children(id)?,
            None => self.member(id).is_doubtful = true,
        }
        if self.member(id).is_doubtful {
            self.check_answers(id)?;
        }
        (self.slots[id].is_stale, self.member(id).is_doubtful) = (false, false);
        Ok(())
    }

    /// Takes in an item's own keys.
    fn restyle(&mut self, id: ItemId, start: Time) {
        let (slot, paced) = (&self.slots[id], self.paced);
        let outer = Outer::of(slot, sizing::sides(&slot.style, &slot.animations, start, paced));
        let is_resizing = slot.member.is_some() && sizing::is_animated(&slot.animations);
        let member = self.member(id);
        member.start = start;
        if member.outer != outer {
            if is_resizing {
                member.carried_at = paced;
            }
            (member.outer, member.answers, member.has_changed) = (outer, Answers::default(), true);
            member.disturb(0);
        }
    }

    fn refresh_children(&mut self, id: ItemId) -> Result<(), Unready> {
        let (start, has_pages) = (self.member(id).start, self.member(id).outer.has_pages());
        let (mut children, mut status) = (Vec::new(), Ok(()));
        for index in 0..self.slots[id].children.len() {
            let child = self.slots[id].children[index];
            let in_flow = self.slots[child].style.anchor.is_none();
            let Some(since) = in_flow.then(|| self.attend(child)).flatten() else { continue };
            let refreshed =
                if has_pages { self.refresh_row(child, start) } else { self.refresh(child, start.max(since)) };
            status = status.and(refreshed);
            let Member { has_changed, carried_at, .. } = self.member(child);
            let (has_changed, carried_at, paced) = (std::mem::take(has_changed), *carried_at, self.paced);
            let member = self.member(id);
            if has_changed && carried_at == paced {
                member.carried_at = paced;
            }
            if has_changed || member.children.get(children.len()) != Some(&child) {
                member.disturb(children.len());
            }
            children.push(child);
        }
        let member = self.member(id);
        if member.children.len() != children.len() {
            member.disturb(children.len());
        }
        member.children = children;
        status
    }
}
