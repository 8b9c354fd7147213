//! Paints the page that is up, and those that are coming or going.
//!
//! As in a playlist, the next page joins the graph ahead of its turn, and the change is the render thread's.

use super::pagination::{Rhythm, Turn};
use super::{Pages, Place, dots, solver};
use crate::graph::{Node, NodeId, Window};
use crate::scene::items::cues::{self, Cue};
use crate::scene::update::Setting;
use crate::scene::{ItemId, Painter, Unready};
use crate::units::{Rect, Time, Vec2};

/// A page is made this long before its turn.
const LEAD: Time = Time::from_millis(1000);

/// The parts that each turn has.
#[derive(Clone, Copy)]
enum Part {
    Rows,
    Cue,
    Dots,
}

impl Part {
    /// Clear of the keys of the list's own kind.
    fn key(self, turn: Turn) -> u64 {
        (self as u64 + 4) << 60 | turn.serial as u64
    }
}

/// Paints the list that has the box `place`.
pub(super) fn paint(painter: &mut Painter<'_>, pages: &Pages, place: Place) -> Result<(), Unready> {
    let (id, origin, now) = (painter.context.id, painter.start(), painter.moment().now);
    let scene = &mut *painter.context.scene;
    scene.paginate(id, place)?;
    let (rows, book) = (scene.member(id).children.clone(), scene.book(id));
    let rhythm = Rhythm::after(book.rhythm, origin, pages.duration, book.count(), now);
    book.rhythm = Some(rhythm);
    let transition = pages.transition.within(Time(pages.duration.0 / 2));
    let (turns, wake) = turns(&rhythm, transition.length, now);
    let turns: Vec<_> = turns.into_iter().map(|turn| (turn, &rows[book.rows(turn.page)])).collect();
    let mut wanted: Vec<ItemId> = turns.iter().flat_map(|(_, rows)| rows.iter().copied()).collect();
    wanted.sort_unstable();
    book.in_use.extend(&wanted);
    book.in_use.sort_unstable();
    book.in_use.dedup();
    painter.wake_at(wake);

    let filled: Vec<_> = turns.iter().map(|&(turn, rows)| fill(painter, turn, rows, place)).collect();
    if turns.iter().zip(&filled).any(|((turn, _), nodes)| nodes.is_err() && turn.start <= now.max(origin)) {
        return Err(Unready::Loading);
    }
    let ready = turns.iter().zip(filled).filter_map(|(&(turn, _), nodes)| Some((turn, nodes.ok()?)));
    let (turns, cues): (Vec<Turn>, Vec<Cue>) = ready
        .map(|(turn, nodes)| {
            let node = painter.part(Part::Rows.key(turn), Node::default(), nodes);
            (turn, Cue { key: Part::Cue.key(turn), node, start: turn.start, transition })
        })
        .unzip();
    // The list may have drawn a background of its own.
    painter.inside.backdrop = None;
    cues::paint(painter, &cues, transition.moves());
    paint_dots(painter, pages, place, &turns, rhythm.count);

    let scene = &mut *painter.context.scene;
    scene.book(id).in_use = wanted;
    scene.hollow_unused(id, &rows);
    Ok(())
}

/// The turns that belong in the graph at `now`, and when that next changes.
fn turns(rhythm: &Rhythm, change: Time, now: Time) -> (Vec<Turn>, Time) {
    let serial = rhythm.serial_at(now);
    let [last, this, next] = [serial - 1, serial, serial + 1].map(|serial| rhythm.turn(serial));
    if rhythm.count == 1 {
        (vec![this], Time::NEVER)
    } else if serial > rhythm.first.serial && now < this.start + change {
        (vec![last, this], this.start + change)
    } else if now < next.start - LEAD {
        (vec![this], next.start - LEAD)
    } else {
        (vec![this, next], next.start + change)
    }
}

/// Places and paints the rows of a page, and gives their nodes.
fn fill(painter: &mut Painter<'_>, turn: Turn, rows: &[ItemId], place: Place) -> Result<Vec<NodeId>, Unready> {
    let (id, scene) = (painter.context.id, &mut *painter.context.scene);
    let mut status = Ok(());
    for &row in rows {
        let since = scene.attend(row).unwrap_or(turn.start);
        status = status.and(scene.refresh(row, turn.start.max(since)));
    }
    status?;
    let setting = Setting { start: turn.start, backdrop: None, parent: place.size, ..painter.inside };
    for &(row, place) in solver::arrange(scene, id, rows, place)?.places.iter() {
        if scene.visit(row, Setting { place: Some(place), ..setting }) == Err(Unready::Loading) {
            status = Err(Unready::Loading);
        }
    }
    status.map(|()| rows.iter().map(|&row| scene.slots[row].node).collect())
}

fn paint_dots(painter: &mut Painter<'_>, pages: &Pages, place: Place, turns: &[Turn], count: usize) {
    let Some(style) = pages.dots.filter(|_| count > 1) else { return };
    let layout = painter.context.scene.slots[painter.context.id].style.layout.as_deref();
    let Some(insets) = layout.map(|layout| layout.insets(place.parent_width)) else { return };
    let strip =
        Rect { min: Vec2::new(insets.left, place.size.y - insets.bottom), max: place.size - Vec2::X * insets.right };
    for (index, &turn) in turns.iter().enumerate() {
        let start = if index == 0 { Window::ALWAYS.start } else { turn.start };
        let window = Window { start, end: turns.get(index + 1).map_or(Time::NEVER, |next| next.start) };
        let node = Node { window, primitives: dots::primitives(style, strip, turn.page, count), ..Node::default() };
        let part = painter.part(Part::Dots.key(turn), node, Vec::new());
        painter.attach(part);
    }
}
