//! Shows the frames of an animated picture in turn.
//!
//! Each coming turn is a node with its own window of time, so the render thread changes frames by itself, and draws
//! nothing in between. The main thread wakes only to add more.

use super::{LoadedPicture, Painter};
use crate::graph::{Node, Outline, Window};
use crate::units::{Rect, Time};

/// How far ahead turns are put in the graph, unless that is more than so many.
const HORIZON: Time = Time::from_millis(4000);
const MOST_TURNS: u64 = 100;

impl LoadedPicture {
    /// Draws the picture stretched over `rect`, as far as that lies in `outline`. An animation plays in the item's time.
    pub fn paint(&self, painter: &mut Painter<'_>, outline: Outline, rect: Rect) {
        let Some(timetable) = &self.timetable else { return painter.draw(self.frame(0, outline, rect)) };
        let start = painter.start();
        let elapsed = (painter.moment().now - start).max(Time::ZERO);
        let first = timetable.turn_at(elapsed);
        // A frame may outlast the horizon, and must not have to wait for its successor.
        let last = timetable.turn_at(timetable.end(first) + HORIZON).min(first + MOST_TURNS);
        let mut window = Window { end: Window::ALWAYS.start, ..Window::ALWAYS };
        for turn in first..=last {
            // The last stays, should the main thread be late.
            window =
                Window { start: window.end, end: if turn == last { Time::NEVER } else { start + timetable.end(turn) } };
            let node = Node { window, primitives: self.frame(timetable.frame(turn), outline, rect), ..Node::default() };
            let part = painter.part(turn, node, Vec::new());
            painter.attach(part);
        }
        if timetable.end(last) != Time::NEVER {
            let (from, until) = (start + timetable.end(first), start + timetable.end(last));
            painter.wake_at(until - Time((until - from).0 / 4).min(Time(HORIZON.0 / 4)));
        }
    }
}
