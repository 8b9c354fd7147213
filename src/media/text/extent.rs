//! The room that a text needs, at any width.

use std::cell::RefCell;

use glam::Vec2;
use parley::{ContentWidths, Layout};

/// A shaped text that can be broken into lines again, with no font at hand. It is all in design units.
#[derive(Debug)]
pub struct TextExtent {
    layout: RefCell<Layout<()>>,
    widths: ContentWidths,
}

impl TextExtent {
    pub(super) fn new(layout: Layout<()>) -> Self {
        Self { widths: layout.calculate_content_widths(), layout: RefCell::new(layout) }
    }

    /// The width of its longest word.
    pub fn min_width(&self) -> f32 {
        self.widths.min.ceil()
    }

    /// The width at which no line wraps. It is whole, so that rounding a layout breaks no line.
    pub fn max_width(&self) -> f32 {
        self.widths.max.ceil()
    }

    /// The width of its widest line and the height of all, when they wrap in `width`.
    pub fn size(&self, width: Option<f32>) -> Vec2 {
        let mut layout = self.layout.borrow_mut();
        layout.break_all_lines(width.map(|width| width.max(0.0)));
        Vec2::new(layout.width(), layout.height())
    }
}
