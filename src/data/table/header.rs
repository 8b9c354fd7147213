//! Finds the row that names the columns, below any titles.

use super::{Cell, Line};
use crate::data::trouble::Trouble;
use crate::document::quoted;

/// How many rows with something in them are looked at.
const WINDOW: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::data) enum HeaderRow {
    #[default]
    Found,
    /// From 1.
    Number(usize),
    None,
}

/// Removes the header and all above it from `lines`.
pub(super) fn take(lines: &mut Vec<Line>, choice: HeaderRow) -> Result<Option<Line>, Trouble> {
    let index = match choice {
        HeaderRow::None => return Ok(None),
        HeaderRow::Found => find(&lines[..lines.len().min(WINDOW)])?,
        HeaderRow::Number(number) => lines.iter().position(|line| line.number == number).ok_or_else(|| {
            Trouble::new(format!("row {number} is blank"), "set `header_row` to the row with the columns' names")
        })?,
    };
    Ok(lines.drain(..=index).next_back())
}

fn find(lines: &[Line]) -> Result<usize, Trouble> {
    let found = (0..lines.len()).find(|index| !is_title(&lines[*index], &lines[index + 1..]));
    let index = found.ok_or_else(|| Trouble::new("every cell is empty", "put the columns' names in the first row"))?;
    let header = &lines[index];
    let is_year = |cell: &Cell| cell.text.parse().is_ok_and(|year: u32| (1900..2200).contains(&year));
    match header.filled().find(|cell| cell.is_figure() && !is_year(cell)) {
        None => Ok(index),
        Some(figure) => Err(Trouble::new(
            format!("row {} should name the columns, but has the value {}", header.number, quoted(&figure.text)),
            format!("add a header row; or set `header_row: {}` if this is one, or `header_row: none`", header.number),
        )),
    }
}

/// Whether `line` is a title, a note or a row of groups' names, with the real header among those `below`.
fn is_title(line: &Line, below: &[Line]) -> bool {
    let width = |line: &Line| line.filled().count();
    let has_figures = |line: &Line| line.filled().any(Cell::is_figure);
    let is_note = has_figures(line) || line.filled().next().is_some_and(|first| first.text.ends_with(':'));
    for (index, other) in below.iter().enumerate() {
        let rows = &below[index + 1..];
        // Far narrower than the table.
        let wider = rows.iter().filter(|row| width(row) > width(line)).count();
        if width(line) * 2 <= width(other) && (wider * 3 >= rows.len() || line.written < other.written && wider > 0) {
            return true;
        }
        // A fuller row of words, over a column of figures.
        let heads_figures = |(column, cell): (usize, &Cell)| {
            !cell.is_blank() && rows.iter().take(3).any(|row| row.cells.get(column).is_some_and(Cell::is_figure))
        };
        let is_set_apart = index == 0 && other.number > line.number + 1;
        let is_better =
            width(other) > width(line) || width(other) == width(line) && (is_set_apart || is_note && width(line) == 2);
        if is_better && !has_figures(other) && other.cells.iter().enumerate().any(heads_figures) {
            return true;
        }
        // The data has begun.
        if !is_note && width(other) * 2 > width(line) && width(line) > 2 || width(other) > 2 && has_figures(other) {
            break;
        }
    }
    false
}
