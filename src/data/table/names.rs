//! Turns headers into names that a template can write.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::XidContinue;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Line};
use crate::data::trouble::Trouble;
use crate::document::quoted;

/// `Sold Out?` is `sold_out`, and `Größe (cl)` is `größe_cl`.
pub(super) fn name(header: &str) -> String {
    // The lower case of Turkish `İ` has a second dot, which nobody would type.
    let lower = ComposingNormalizerBorrowed::new_nfkc().normalize(header).replace('İ', "i").to_lowercase();
    let is_letter = |letter: char| letter != '_' && CodePointSetData::new::<XidContinue>().contains(letter);
    let joined = lower.replace(['\'', '’'], "");
    joined.split(|letter| !is_letter(letter)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// The place and the name of each column that has a header or a value.
pub(super) fn of_columns(headers: &[Cell], lines: &[Line], warnings: &mut Vec<Trouble>) -> Vec<(usize, String)> {
    let mut is_used = Vec::new();
    for cells in lines.iter().map(|line| &line.cells[..]).chain([headers]) {
        is_used.resize(is_used.len().max(cells.len()), false);
        cells.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.is_blank());
    }
    let named = |column: usize| {
        let own = headers.get(column).map(|header| name(&header.text)).filter(|name| !name.is_empty());
        (column, own.unwrap_or_else(|| format!("column_{}", column + 1)))
    };
    let mut columns: Vec<_> = (0..is_used.len()).filter(|column| is_used[*column]).map(named).collect();
    let taken: FxHashSet<_> = columns.iter().map(|(_, name)| name.clone()).collect();
    let mut counts = FxHashMap::<String, usize>::default();
    for (column, name) in &mut columns {
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while taken.contains(&format!("{name}_{count}")) {
                *count += 1;
            }
            let first = std::mem::replace(name, format!("{name}_{count}"));
            let message =
                format!("column {} is a second {}, and so is called {}", *column + 1, quoted(&first), quoted(name));
            warnings.push(Trouble::new(message, "give it a header of its own"));
        }
    }
    columns
}
