//! Shaped text is broken into lines, and shrunk until those fit. That needs no font.

use std::ops::Range;

use glam::Vec2;
use parley::{Alignment, Cluster, Layout};

use super::{Decoration, Overflow, TextStyle};
use crate::units::Color;

/// A layout that rounds a text's height down must not cost it a line.
const HEIGHT_SLACK: f32 = 1.0;
/// They find the size to within a thousandth of the full one.
const SHRINKING_STEPS: usize = 10;

/// What a glyph is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Brush {
    pub(super) color: Option<Color>,
    pub(super) decoration: Decoration,
}

/// Paragraphs that are read in one direction.
#[derive(Debug)]
pub(super) struct Passage {
    /// Its first byte in the text.
    pub(super) start: usize,
    pub(super) layout: Layout<Brush>,
}

/// One line, before shrinking.
pub(super) struct Line<'a> {
    pub(super) glyphs: parley::Line<'a, Brush>,
    passage: &'a Passage,
    /// That of its passage.
    top: f32,
}

impl Line<'_> {
    /// Its bytes in the text.
    pub(super) fn range(&self) -> Range<usize> {
        self.in_text(self.glyphs.text_range())
    }

    /// Takes bytes of its passage to those of the text.
    pub(super) fn in_text(&self, range: Range<usize>) -> Range<usize> {
        self.passage.start + range.start..self.passage.start + range.end
    }

    /// Where it starts from the left, and which of its characters take no room.
    ///
    /// Those are the spaces at which it was broken within a phrase of the other direction. Unicode's rule L1 moves them
    /// to the end of the line, but parley leaves them in its middle.
    pub(super) fn left_and_strays(&self, text: &str) -> (f32, impl Fn(&Cluster<Brush>) -> bool) {
        let (metrics, layout) = (self.glyphs.metrics(), &self.passage.layout);
        let share_on_the_left = match (layout.alignment().unwrap_or_default(), layout.is_rtl()) {
            (Alignment::Justify, _) => None,
            (Alignment::Left, _) | (Alignment::Start, false) | (Alignment::End, true) => Some(0.0),
            (Alignment::Center, _) => Some(0.5),
            _ => Some(1.0),
        };
        let end = self.glyphs.text_range().start + text[self.range()].trim_end().len();
        let is_stray = move |it: &Cluster<Brush>| {
            share_on_the_left.is_some() && it.text_range().start >= end && it.is_rtl() != layout.is_rtl()
        };
        let stray: f32 =
            self.glyphs.runs().flat_map(|run| run.clusters()).filter(is_stray).map(|it| it.advance()).sum();
        let spare = metrics.inline_max_coord - metrics.inline_min_coord - metrics.advance + stray;
        (share_on_the_left.filter(|_| stray > 0.0).map_or(metrics.offset, |share| spare * share), is_stray)
    }

    pub(super) fn bottom(&self) -> f32 {
        self.top + self.glyphs.metrics().block_max_coord
    }

    pub(super) fn baseline(&self) -> f32 {
        self.top + self.glyphs.metrics().baseline
    }
}

/// A shaped text. At a smaller size it has the lines that it would have at its own in a wider box.
#[derive(Debug)]
pub(super) struct Lines {
    passages: Vec<Passage>,
    shrinkage: f32,
}

impl Lines {
    pub(super) fn new(passages: Vec<Passage>) -> Self {
        Self { passages, shrinkage: 1.0 }
    }

    /// The factor by which it is drawn smaller than it was shaped.
    pub(super) fn shrinkage(&self) -> f32 {
        self.shrinkage
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        self.passages[0].layout.is_rtl()
    }

    /// The widths of its longest word and its longest paragraph, before shrinking.
    pub(super) fn widths(&self) -> (f32, f32) {
        let widths = self.passages.iter().map(|passage| passage.layout.calculate_content_widths());
        widths.fold((0.0, 0.0), |(word, paragraph), widths| (widths.min.max(word), widths.max.max(paragraph)))
    }

    /// The width of its widest line and the height of all.
    pub(super) fn size(&self) -> Vec2 {
        let add = |size: Vec2, it: &Passage| Vec2::new(size.x.max(it.layout.width()), size.y + it.layout.height());
        self.passages.iter().fold(Vec2::ZERO, add) * self.shrinkage
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Line<'_>> {
        let tops = self.passages.iter().scan(0.0, |top, it| Some(std::mem::replace(top, *top + it.layout.height())));
        self.passages
            .iter()
            .zip(tops)
            .flat_map(|(passage, top)| passage.layout.lines().map(move |glyphs| Line { glyphs, passage, top }))
    }

    /// Breaks and aligns the lines in `width`, or else with the longest.
    pub(super) fn wrap(&mut self, width: Option<f32>, shrinkage: f32) {
        self.shrinkage = shrinkage;
        let room = width.map(|width| width.max(0.0) / shrinkage);
        self.passages.iter_mut().for_each(|passage| passage.layout.break_all_lines(room));
        if width.is_none() && self.passages.len() > 1 {
            self.wrap(Some(self.size().x), shrinkage);
        }
    }

    /// Wraps it at the largest size that `style` allows in a box. Returns how many lines have room, at least one.
    pub(super) fn fit(&mut self, style: &TextStyle, width: Option<f32>, height: Option<f32>) -> usize {
        let height = height.filter(|_| style.overflow != Overflow::Visible);
        self.wrap(width, 1.0);
        if let Overflow::Shrink(least) = style.overflow {
            let (longest_word, _) = self.widths();
            let mut fits = |shrinkage: f32| {
                self.wrap(width, shrinkage);
                let keeps_words_whole = width.is_none_or(|width| longest_word * shrinkage <= width);
                keeps_words_whole && self.lines_with_room(style, height) == self.iter().count()
            };
            if !fits(1.0) {
                let (mut small, mut large) = (least.clamp(f32::EPSILON, 1.0), 1.0);
                for _ in 0..SHRINKING_STEPS {
                    let middle = small.midpoint(large);
                    *(if fits(middle) { &mut small } else { &mut large }) = middle;
                }
                self.wrap(width, small);
            }
        }
        self.lines_with_room(style, height).max(1)
    }

    fn lines_with_room(&self, style: &TextStyle, height: Option<f32>) -> usize {
        let has_room =
            |line: &Line| height.is_none_or(|height| line.bottom() * self.shrinkage <= height + HEIGHT_SLACK);
        self.iter().take(style.max_lines.unwrap_or(usize::MAX)).take_while(has_room).count()
    }
}
