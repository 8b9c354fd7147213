//! What lies where on the endless belt of a ticker.
//!
//! A place on it is a distance in the direction of reading, in design units. They grow for years, so they are `f64`.

use std::ops::Range;
use std::rc::Rc;

use crate::media::Word;
use crate::scene::LoadedText;

/// A new text goes on from the old one where they have this many words in a row in common.
const WORDS_TO_MATCH: usize = 3;
/// Places that are closer than this are the same, but for rounding.
const SLACK: f64 = 1e-3;

/// How a ticker lays its text out.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gauge {
    /// How much of the belt is in view.
    pub(super) width: f64,
    /// Between one copy of the text and the next.
    pub(super) gap: f64,
    /// From the start of one copy to that of the next, at least.
    pub(super) shortest_period: f64,
    /// The size of a pixel.
    pub(super) pixel: f64,
}

impl Gauge {
    /// Every copy starts on a whole pixel, so that it is as sharp as the first.
    pub(super) fn snap(self, place: f64) -> f64 {
        (place / self.pixel).round() * self.pixel
    }
}

/// A part of the belt that one line covers, copy after copy.
pub(super) struct Stretch {
    pub(super) line: Rc<LoadedText>,
    pub(super) span: Range<f64>,
    /// Where the first copy starts. That is before the span, if the line took over in its middle.
    pub(super) origin: f64,
    pub(super) period: f64,
}

impl Stretch {
    /// It goes on for ever, from a point that lies `skipped` into `line`.
    fn new(line: Rc<LoadedText>, from: f64, skipped: f64, gauge: Gauge) -> Self {
        let period = (length(&line) + gauge.gap).max(gauge.shortest_period);
        let origin = gauge.snap(from - skipped);
        Self { line, span: origin + skipped..f64::INFINITY, origin, period: gauge.snap(period).max(gauge.pixel) }
    }

    /// Where the copy that covers `place` starts.
    pub(super) fn copy_at(&self, place: f64) -> f64 {
        self.origin + ((place - self.origin) / self.period).floor() * self.period
    }

    /// Ends it soon after `edge`, at the end of its line or else of a word. Returns where another text may start,
    /// and which of its words is the last if that is not the line's.
    fn close(&mut self, edge: f64, gauge: Gauge) -> (f64, Option<usize>) {
        if self.span.end.is_finite() {
            return (edge.max(self.span.end + gauge.gap), None);
        }
        let edge = edge.max(self.span.start);
        let copy = self.copy_at(edge + SLACK);
        let (end, last) = match edge - copy {
            shown if shown < SLACK => (copy, None),
            // Half a sentence can say something else than the whole.
            shown if length(&self.line) - shown <= gauge.width => (copy + self.period, None),
            shown => {
                let last = self.line.words.partition_point(|word| word.end < shown - SLACK);
                (copy + self.line.words[last].end, Some(last))
            }
        };
        self.span.end = end;
        (end + if last.is_some() { gauge.gap } else { 0.0 }, last)
    }
}

/// At least one stretch, in order.
pub(super) struct Belt(Vec<Stretch>);

impl Belt {
    /// `line`, for ever from `start`.
    pub(super) fn new(line: Rc<LoadedText>, start: f64, gauge: Gauge) -> Self {
        Self(vec![Stretch::new(line, start, 0.0, gauge)])
    }

    pub(super) fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    pub(super) fn last(&self) -> &Stretch {
        &self.0[self.0.len() - 1]
    }

    /// Leaves all before `edge` as it is, and lets `line` follow.
    pub(super) fn continue_with(&mut self, line: Rc<LoadedText>, edge: f64, gauge: Gauge) {
        let (next, last_word) = self.close(edge, gauge);
        let old = self.last();
        // Otherwise a long text that often changes would never get far from its start.
        let stretch = match last_word.and_then(|last| same_place(&old.line.words[..=last], &line.words)) {
            Some(skipped) => Stretch::new(line, old.span.end, skipped, gauge),
            None => Stretch::new(line, next, 0.0, gauge),
        };
        self.0.retain(|stretch| stretch.span.end - stretch.span.start > SLACK);
        self.0.push(stretch);
    }

    /// Leaves all before `edge` as it is, and lets nothing follow.
    pub(super) fn close(&mut self, edge: f64, gauge: Gauge) -> (f64, Option<usize>) {
        let last = self.0.len() - 1;
        self.0[last].close(edge, gauge)
    }

    /// Lets go of the texts that have left, and of where the next began.
    pub(super) fn forget_before(&mut self, place: f64) {
        let gone = self.0.partition_point(|stretch| stretch.span.end < place);
        self.0.drain(..gone.min(self.0.len() - 1));
        if self.0[0].span.start <= place {
            self.0[0].span.start = f64::NEG_INFINITY;
        }
    }

    /// Whether one line has all of it, as if it always had.
    pub(super) fn is_uniform(&self) -> bool {
        self.last().span == (f64::NEG_INFINITY..f64::INFINITY)
    }
}

pub(super) fn length(line: &LoadedText) -> f64 {
    line.words.last().map_or(0.0, |word| word.end)
}

/// The place in `new` that follows the same words as end `old`. Of several, the one that has moved least.
fn same_place(old: &[Word], new: &[Word]) -> Option<f64> {
    let tail = &old[old.len().saturating_sub(WORDS_TO_MATCH)..];
    let matches = new.windows(tail.len()).filter(|words| words.iter().zip(tail).all(|(a, b)| a.spelling == b.spelling));
    let moved = |place: &f64| (place - old[old.len() - 1].end).abs();
    matches.map(|words| words[words.len() - 1].end).min_by(|a, b| moved(a).total_cmp(&moved(b)))
}
