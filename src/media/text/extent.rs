//! The room that a text needs, at any width.

use std::cell::RefCell;

use glam::Vec2;

use super::lines::Lines;
use super::{Overflow, TextStyle};

/// A shaped text that can be broken into lines again, with no font at hand. It is all in design units.
#[derive(Debug)]
pub struct TextExtent {
    lines: RefCell<Lines>,
    style: TextStyle,
    longest_word: f32,
    longest_paragraph: f32,
}

impl TextExtent {
    pub(super) fn new(mut lines: Lines, style: TextStyle) -> Self {
        lines.wrap(None, 1.0);
        let (longest_word, longest_paragraph) = lines.widths();
        Self { lines: RefCell::new(lines), style, longest_word, longest_paragraph }
    }

    /// The width of its longest word, or nothing for a text that can shrink or end early.
    pub fn min_width(&self) -> f32 {
        let gives_way = self.style.max_lines.is_some() || self.style.overflow != Overflow::Visible;
        if gives_way { 0.0 } else { self.longest_word.ceil() }
    }

    /// The width at which no line wraps. It is whole, so that rounding a layout breaks no line.
    pub fn max_width(&self) -> f32 {
        self.longest_paragraph.ceil()
    }

    /// From its top to the baseline of its first line, in a box of `size` for which it may shrink.
    pub fn baseline(&self, size: Vec2) -> f32 {
        let mut lines = self.lines.borrow_mut();
        lines.fit(&self.style, Some(size.x), Some(size.y));
        lines.iter().next().map_or(0.0, |line| line.baseline()) * lines.shrinkage()
    }

    /// The width of its widest line and the height of all, when they wrap in `width`.
    ///
    /// Lines that shrink keep their full height, so that the rows of a list stay even.
    pub fn size(&self, width: Option<f32>) -> Vec2 {
        let mut lines = self.lines.borrow_mut();
        let kept = lines.fit(&self.style, width, None);
        lines.size().with_y(lines.iter().nth(kept - 1).map_or(0.0, |last| last.bottom()))
    }
}
