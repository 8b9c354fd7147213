//! Divides a list's rows into pages, and says which page has which turn.
//!
//! A row that is not shown is *hollow*: it keeps only its answers, and nothing that was loaded.

use std::ops::Range;

use super::answer::Answers;
use super::{Place, solver};
use crate::scene::{ItemId, Scene, Unready};
use crate::units::{Time, Vec2};

/// How many rows are tried first for a page.
const FIRST_TRY: usize = 32;
/// When one row has to be waited for, so many are sent for. Each wait costs a look at the whole list.
const LOADED_TOGETHER: usize = 512;
/// In design units. Sums of lengths are not exact.
const SLACK: f32 = 1.0 / 64.0;

/// The pages of a list.
#[derive(Default)]
pub(super) struct Book {
    /// The box for which they were made.
    place: Option<Place>,
    /// After the last row of each, as far as that is known.
    ends: Vec<usize>,
    pub(super) rhythm: Option<Rhythm>,
    /// The rows that are in the graph, or on their way into it.
    pub(super) in_use: Vec<ItemId>,
}

impl Book {
    /// A page depends on its own rows, and on the first that did not fit.
    pub(super) fn forget_from(&mut self, row: usize) {
        self.ends.truncate(self.ends.partition_point(|&end| end < row));
    }

    pub(super) fn count(&self) -> usize {
        self.ends.len().max(1)
    }

    pub(super) fn rows(&self, page: usize) -> Range<usize> {
        page.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends.get(page).copied().unwrap_or(0)
    }
}

/// Pages change at whole multiples of `duration` after `origin`, whatever becomes of the rows.
#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    pub(super) origin: Time,
    pub(super) duration: Time,
    pub(super) count: usize,
    /// That at which the count last changed, from which the later ones follow.
    pub(super) first: Turn,
}

/// One showing of a page.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) serial: i64,
    pub(super) page: usize,
    pub(super) start: Time,
}

impl Rhythm {
    /// `old`, if that is for the same pages. Otherwise one in which the page that is up stays, if it still exists.
    pub(super) fn after(old: Option<Self>, origin: Time, duration: Time, count: usize, now: Time) -> Self {
        let new = Self { origin, duration, count, first: Turn { serial: 0, page: 0, start: origin } };
        match old.filter(|old| old.origin == origin) {
            None => new,
            Some(old) if (old.duration, old.count) == (duration, count) => old,
            Some(old) => {
                let Turn { page, start, .. } = old.turn(old.serial_at(now));
                let page = if page < count { page } else { 0 };
                Self { first: Turn { serial: new.serial_at(now), page, start }, ..new }
            }
        }
    }

    pub(super) fn serial_at(&self, time: Time) -> i64 {
        (time - self.origin).0.max(0) / self.duration.0
    }

    pub(super) fn turn(&self, serial: i64) -> Turn {
        if self.count == 1 || serial <= self.first.serial {
            return self.first;
        }
        let page = (self.first.page as i64 + serial - self.first.serial) % self.count as i64;
        Turn { serial, page: page as usize, start: self.origin + self.duration * serial }
    }
}

impl Scene {
    pub(super) fn book(&mut self, id: ItemId) -> &mut Book {
        self.member(id).book.get_or_insert_default()
    }

    /// As `refresh`, but a row that is new or hollow is not looked into until it is asked something.
    pub(super) fn refresh_row(&mut self, row: ItemId, list_start: Time) -> Result<(), Unready> {
        let slot = &mut self.slots[row];
        match &slot.member {
            Some(member) if !member.is_hollow => {
                let start = member.start;
                return self.refresh(row, start);
            }
            Some(_) if !slot.is_stale => return Ok(()),
            _ => slot.is_stale = false,
        }
        self.hollow(row, list_start, Answers::default(), true);
        Ok(())
    }

    /// Finds the ends of all pages of the list `id`. What it has found is kept when it has to wait.
    pub(super) fn paginate(&mut self, id: ItemId, place: Place) -> Result<(), Unready> {
        self.refresh_children(id)?;
        let (rows, book) = (self.member(id).children.clone(), self.book(id));
        if book.place.replace(place) != Some(place) {
            book.ends.clear();
        }
        let mut first = book.ends.last().copied().unwrap_or(0);
        while first < rows.len() {
            let count = self.most_that_fit(id, &rows[first..], place).inspect_err(|_| {
                _ = solver::arrange(self, id, &rows[first..rows.len().min(first + LOADED_TOGETHER)], place);
            });
            let end = first + count?;
            self.book(id).ends.push(end);
            // A list that fits is about to be shown.
            if first > 0 {
                self.hollow_unused(id, &rows[first..end]);
            }
            first = end;
        }
        Ok(())
    }

    /// At least one, even if that is too large.
    fn most_that_fit(&mut self, id: ItemId, rows: &[ItemId], place: Place) -> Result<usize, Unready> {
        let layout = self.member(id).outer.layout.clone().expect("only a container has pages");
        let insets = layout.insets(place.parent_width).sum_axes();
        let room = place.size - Vec2::new(insets.width, insets.height);
        let axis = layout.flow.axis().map_or(1, |axis| axis ^ usize::from(layout.wrap));
        let (mut fitting, mut too_many) = (1, None);
        while fitting + 1 < too_many.unwrap_or(rows.len() + 1) {
            let count = too_many.map_or((2 * fitting).max(FIRST_TRY).min(rows.len()), |it| fitting.midpoint(it));
            let page = solver::arrange(self, id, &rows[..count], place)?;
            if page.extent.size()[axis] <= room[axis] + SLACK && !page.adds_rows {
                fitting = count;
            } else {
                too_many = Some(count);
            }
        }
        Ok(fitting)
    }

    /// Lets go of all that `rows` have loaded and painted, unless the list `id` has them in use.
    pub(super) fn hollow_unused(&mut self, id: ItemId, rows: &[ItemId]) {
        for &row in rows {
            if self.member(row).is_hollow || self.book(id).in_use.binary_search(&row).is_ok() {
                continue;
            }
            let (answers, has_changed) = (std::mem::take(&mut self.member(row).answers), self.member(row).has_changed);
            let start = self.member(row).start;
            self.unpaint(row);
            self.attend(row);
            self.hollow(row, start, answers, has_changed);
        }
    }

    fn hollow(&mut self, row: ItemId, start: Time, answers: Answers, has_changed: bool) {
        self.restyle(row, start);
        let member = self.member(row);
        (member.answers, member.has_changed, member.is_hollow) = (answers, has_changed, true);
        // Nothing must wait for it to be painted.
        self.slots[row].status = Ok(());
    }
}
