//! Where each row of a list lies, in whole pixels.

use std::ops::Range;

/// A row that has never been made is taken to be as long as the average of those that have.
#[derive(Default)]
pub(super) struct Ruler {
    /// Each with the gap after it. A hidden row has none.
    lengths: Vec<Option<i64>>,
    /// Of each row, and after the last.
    starts: Vec<i64>,
    is_stale: bool,
}

impl Ruler {
    pub(super) fn count(&self) -> usize {
        self.lengths.len()
    }

    pub(super) fn set_count(&mut self, count: usize) {
        self.is_stale |= count != self.count() || self.starts.is_empty();
        self.lengths.resize(count, None);
    }

    pub(super) fn set_length(&mut self, row: usize, length: i64) {
        self.is_stale |= self.lengths[row].replace(length) != Some(length);
    }

    /// Takes in the new lengths, so that the row `anchor` stays where it is. Returns whether there were any.
    pub(super) fn settle(&mut self, anchor: usize, guess: i64) -> bool {
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }
        let (count, sum) = self.lengths.iter().flatten().fold((0, 0), |(count, sum), length| (count + 1, sum + length));
        // Not much less than the guess, or a few hidden rows would have all the others made at once.
        let usual = if count == 0 { guess } else { (sum / count).max(guess / 16) }.max(1);
        let anchor = anchor.min(self.count());
        let before: i64 = self.lengths[..anchor].iter().map(|length| length.unwrap_or(usual)).sum();
        let mut next = self.starts.get(anchor).copied().unwrap_or(0) - before;
        self.starts.clear();
        self.starts.push(next);
        for length in &self.lengths {
            next += length.unwrap_or(usual);
            self.starts.push(next);
        }
        true
    }

    /// The count gives the end of the list.
    pub(super) fn start(&self, row: usize) -> f64 {
        self.starts.get(row.min(self.count())).copied().unwrap_or(0) as f64
    }

    /// The row at `position`, or else the nearest.
    pub(super) fn row_at(&self, position: f64) -> usize {
        self.starts.partition_point(|&start| start as f64 <= position).min(self.count()).saturating_sub(1)
    }

    /// The rows that reach into `span`.
    pub(super) fn rows_in(&self, span: Range<f64>) -> Range<usize> {
        let first =
            self.starts.partition_point(|&start| (start as f64) < span.start).min(self.count()).saturating_sub(1);
        first..(self.row_at(span.end) + 1).min(self.count())
    }
}
