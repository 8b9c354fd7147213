//! Signs that a table is not what it seems.

use super::{Cell, Line, Origin};
use crate::data::trouble::Trouble;
use crate::document::quoted;

const TOTALS: &[&str] =
    &["total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "итого", "合计"];

/// Refuses a row whose cells have slipped into the wrong columns. Gives a doubt if the last row stops short.
pub(super) fn check_widths(header: &Line, lines: &[Line], origin: Origin) -> Result<Option<Trouble>, Trouble> {
    let Origin::Text { delimiter, ends_its_line } = origin else { return Ok(None) };
    let are_all_longer = lines.len() > 1 && lines.iter().all(|line| line.written > header.written);
    // With its last cell blank, such a row looks like one with a stray delimiter at its end.
    let has_split_price = |line: &Line| {
        line.cells.array_windows().any(|[left, right]| {
            let are_cents = right.text.len() == 2 && right.text.bytes().all(|byte| byte.is_ascii_digit());
            delimiter == ',' && left.is_figure() && are_cents && !are_all_longer
        })
    };
    let has_slipped =
        |line: &&Line| line.cells.len() > header.written || line.written > header.written && has_split_price(line);
    if let Some(line) = lines.iter().find(has_slipped) {
        let mark = quoted(delimiter.encode_utf8(&mut [0; 4]));
        return Err(Trouble::new(
            format!(
                "row {} has {} cells, but the header in row {} has {}",
                line.number, line.written, header.number, header.written
            ),
            format!("put quotes around a text or a price that holds {mark}; or set `delimiter` or `header_row`"),
        ));
    }
    let Some((last, others)) = lines.split_last().filter(|_| !ends_its_line) else { return Ok(None) };
    let is_cut = last.written < header.written && others.iter().all(|line| line.written >= header.written);
    Ok(is_cut.then(|| {
        let message = format!("it ends in the middle of row {}, and may be cut off", last.number);
        Trouble::new(message, "if that row is whole, put a line break after it")
    }))
}

/// Rows that will be shown, though they are probably not meant to be.
pub(super) fn of_rows(lines: &[Line]) -> impl Iterator<Item = Trouble> {
    let about = |line: &Line, what: &str| Trouble::new(format!("row {} {what}", line.number), "correct or remove it");
    let is_unit = |cell: &Cell| !cell.text.contains(char::is_alphanumeric) || cell.text.starts_with(['(', '[']);
    let units = lines.first().filter(|line| lines.len() > 1 && line.cells.len() > 1 && line.filled().all(is_unit));
    let totals = lines.last().filter(|line| {
        let label = line.filled().next().map(|cell| cell.text.trim_end_matches(':').to_lowercase());
        lines.len() > 1 && label.is_some_and(|label| TOTALS.contains(&&*label))
    });
    let is_error = |cell: &Cell| {
        &*cell.text == "#N/A"
            || (cell.text.starts_with('#')
                && cell.text.ends_with(['!', '?'])
                && !cell.text.contains(char::is_lowercase))
    };
    let error = lines.iter().find(|line| line.cells.iter().any(is_error));
    let doubts = [
        units.map(|line| about(line, "seems to hold units, but is shown like any other")),
        totals.map(|line| about(line, "seems to hold totals, but is shown like any other")),
        error.map(|line| about(line, "holds a formula's error, which is shown as it is")),
    ];
    doubts.into_iter().flatten()
}
