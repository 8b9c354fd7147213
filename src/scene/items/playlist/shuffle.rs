//! The order of a pass. It is a function of the pass's number, so that any screen can work out any pass.

use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::Entry;

/// Neighbouring stretches of entries that change places.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shuffle {
    /// Each with a number that stays the same when others come or go.
    parts: Vec<(Range<usize>, u64)>,
}

impl Shuffle {
    /// None if there is nothing to shuffle. The pages of a document stay together.
    pub(super) fn new(mut stretches: Vec<Range<usize>>, entries: &[Entry], seed: u64) -> Option<Self> {
        stretches.dedup_by(|stretch, before| {
            let continues = entries[stretch.start].is_page_after(&entries[before.end - 1]);
            before.end = if continues { stretch.end } else { before.end };
            continues
        });
        let mut namesakes = FxHashMap::<u64, u64>::default();
        let parts = stretches.into_iter().map(|stretch| {
            let first = &entries[stretch.start];
            let name = first.item.key.or_else(|| first.picture().map(number_for)).unwrap_or(0);
            let count = namesakes.entry(name).and_modify(|count| *count += 1).or_default();
            (stretch, stir(stir(stir(seed, 0), name), *count))
        });
        Some(Self { parts: parts.collect() }).filter(|shuffle| shuffle.parts.len() > 1)
    }

    pub(super) fn moved(self, moved: impl Fn(Range<usize>) -> Range<usize>) -> Self {
        Self { parts: self.parts.into_iter().map(|(stretch, number)| (moved(stretch), number)).collect() }
    }

    /// Rearranges its part of `order`, in which only the shuffles inside it have moved anything so far.
    ///
    /// `open` tells the entries that play. If the pass would start with the part that holds `last`, the second goes
    /// first. That leaves the end of a pass independent of the passes before, unless two parts simply alternate.
    pub(super) fn apply(&self, order: &mut [usize], pass: u64, open: &[bool], last: Option<usize>) {
        let mut parts: Vec<_> = self.parts.iter().map(|(stretch, number)| (stir(*number, pass), stretch)).collect();
        let whole = parts[0].1.start..parts[parts.len() - 1].1.end;
        parts.sort_unstable_by_key(|&(rank, _)| rank);
        let mut playing = (0..parts.len()).filter(|&place| open[parts[place].1.clone()].contains(&true));
        if let (Some(first), Some(second)) = (playing.next(), playing.next())
            && last.is_some_and(|last| parts[first].1.contains(&last))
            && !(open[..whole.start].contains(&true) || open[whole.end..].contains(&true))
        {
            parts.swap(first, second);
        }
        let shuffled: Vec<_> = parts.into_iter().flat_map(|(_, stretch)| &order[stretch.clone()]).copied().collect();
        order[whole].copy_from_slice(&shuffled);
    }
}

/// A number that depends only on the file's name, and so is the same wherever the show is kept.
pub(super) fn number_for(path: &Path) -> u64 {
    path.file_name().unwrap_or_default().as_bytes().iter().fold(0, |number, &byte| stir(number, byte.into()))
}

/// SplitMix64, written out because players of any version on any machine have to agree.
pub(super) fn stir(seed: u64, step: u64) -> u64 {
    let bits = seed.wrapping_add(step.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
