//! CSV, with whatever delimiter a spreadsheet program chose.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{Options, Parsed};
use crate::data::table::{Cell, Grid, Origin};
use crate::data::trouble::Trouble;

/// Where two fit as well, the first wins: commas are common inside cells, and tabs are not.
const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// For a file of one column.
const NO_DELIMITER: u8 = 0x1f;
/// A spreadsheet program's own limit, blank cells included.
const MAX_ROW_CELLS: usize = 16_384;
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 64 << 10;

pub(super) fn read(text: &str, options: &Options) -> Result<Parsed, Trouble> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (named, body) = match text.split_once('\n').map(|(first, rest)| (named_delimiter(first), rest)) {
        Some((Some(named), rest)) => (Some(named), rest),
        _ => (None, text.as_str()),
    };
    let delimiter = options.delimiter.or(named).or_else(|| likeliest_delimiter(body)).unwrap_or(NO_DELIMITER);
    let tidy = tidied(body, delimiter)?;
    let mut grid = Grid::new(Origin::Text { delimiter: delimiter.into(), ends_its_line: body.ends_with('\n') });
    let (mut reader, mut record) = (reader(&tidy, delimiter), StringRecord::new());
    let unreadable = |error| Trouble::new(format!("it is not CSV: {error}"), "save it again");
    while reader.read_record(&mut record).map_err(unreadable)? {
        let row = record.position().map_or(0, |position| position.record() as usize);
        for (column, text) in record.iter().enumerate() {
            grid.put(row, column, Cell::new(text, None))?;
        }
    }
    grid.into_table(options)
}

pub(super) fn has_columns(text: &str) -> bool {
    likeliest_delimiter(text).is_some()
}

/// Excel's `sep=;`.
fn named_delimiter(line: &str) -> Option<u8> {
    let (key, rest) = line.trim_start_matches('"').split_once('=')?;
    rest.bytes()
        .next()
        .filter(|mark| key.eq_ignore_ascii_case("sep") && (*mark == b'\t' || mark.is_ascii_punctuation()))
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// The one that splits the most rows.
fn likeliest_delimiter(text: &str) -> Option<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let scored = DELIMITERS.into_iter().rev().filter_map(|delimiter| {
        let rows: Vec<_> = reader(sample, delimiter).records().flatten().take(SAMPLE_ROWS).collect();
        let first = rows.iter().position(|row| row.len() > 1)?;
        let split = rows.iter().filter(|row| {
            // `4,50` is no evidence for commas.
            let is_digit = |character: char| delimiter == b',' && character.is_ascii_digit();
            row.iter()
                .zip(row.iter().skip(1))
                .any(|(left, right)| !left.ends_with(is_digit) || !right.starts_with(is_digit))
        });
        let count = split.count();
        let is_table = count > 0
            && (first == 0 || rows[first..].iter().filter(|row| row.len() > 1).count() * 2 > rows.len() - first);
        is_table.then_some((delimiter, count))
    });
    scored.max_by_key(|(_, count)| *count).map(|(delimiter, _)| delimiter)
}

/// Makes up for what the parser passes over in silence: it would swallow every row after an open quote, take quotes
/// after a space for text, and leave empty lines out of the rows' numbers.
fn tidied(text: &str, delimiter: u8) -> Result<String, Trouble> {
    let ends_cell = |character: char| character == '\n' || character == char::from(delimiter);
    let (mut tidy, mut rest, mut row) = (String::with_capacity(text.len()), text, 1);
    let mut cells = 0;
    while !rest.is_empty() {
        rest = rest.trim_start_matches(' ');
        let quoted = if rest.starts_with('"') { quoted_length(rest) } else { Some(0) };
        let after = quoted.map(|length| rest[length..].find(ends_cell).map_or(rest.len(), |more| length + more));
        let Some((_, end)) = quoted.zip(after).filter(|(length, end)| {
            // A quote that the next row's quote closes.
            !rest[..*length].contains('\n') || rest[*length..*end].trim().is_empty()
        }) else {
            let message = format!("a quote in row {row} is never closed, or the file is cut off");
            return Err(Trouble::new(message, "close it; inside quotes, write a quote twice"));
        };
        let (cell, mark) = (&rest[..end], rest[end..].chars().next());
        tidy.push_str(if cell.is_empty() { " " } else { cell });
        tidy.extend(mark);
        (row, cells) = if mark == Some('\n') { (row + 1, 0) } else { (row, cells + 1) };
        if cells > MAX_ROW_CELLS {
            return Err(Trouble::new(
                format!("row {row} has more than {MAX_ROW_CELLS} cells"),
                "check its line breaks",
            ));
        }
        rest = &rest[end + mark.map_or(0, char::len_utf8)..];
    }
    Ok(tidy)
}

/// How far it is to the end of the quote that opens `text`.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}
