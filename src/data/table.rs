//! A spreadsheet's cells become rows that are known by the names of their columns.

mod decimal;
mod doubts;
mod header;
mod names;
mod row;

use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;

pub(super) use self::header::HeaderRow;
use self::row::Row;
use super::format::{Budget, Options, Outline, Parsed};
use super::trouble::Trouble;
use crate::template::{Decimal, Value, cell};

const MAX_COLUMNS: usize = 1000;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Cell {
    text: Box<str>,
    /// Known for what a workbook stores as a number.
    decimal: Option<Decimal>,
}

impl Cell {
    /// Drops what cannot be seen in a spreadsheet, so that cells that look the same are equal.
    pub(super) fn new(text: &str, decimal: Option<Decimal>) -> Self {
        let is_unseen = |character: char| character.is_control() || matches!(character, '\u{feff}' | '\u{200b}');
        let text = text.trim_matches(|character: char| character.is_whitespace() || is_unseen(character));
        if text.is_empty() {
            return Self::default();
        }
        Self { text: ComposingNormalizerBorrowed::new_nfc().normalize(text).replace("\r\n", "\n").into(), decimal }
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// A number, a price, a time or a date, rather than a word.
    fn is_figure(&self) -> bool {
        self.text.contains(char::is_numeric) && !self.text.contains(char::is_alphabetic)
    }
}

/// What the cells were read from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Sheet,
    Text { delimiter: char, ends_its_line: bool },
}

/// A row that has something in it.
struct Line {
    /// As a spreadsheet program counts, from 1.
    number: usize,
    /// Up to the last that is not blank.
    cells: Vec<Cell>,
    /// How many were written, blank ones included.
    written: usize,
}

impl Line {
    fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }
}

pub(super) struct Grid {
    origin: Origin,
    lines: Vec<Line>,
    budget: Budget,
}

impl Grid {
    pub(super) fn new(origin: Origin) -> Self {
        Self { origin, lines: Vec::new(), budget: Budget::default() }
    }

    /// Takes the cells row by row. Both places count from 0.
    pub(super) fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), Trouble> {
        let is_new = self.lines.last().is_none_or(|line| line.number != row + 1);
        if is_new && !cell.is_blank() {
            self.budget.spend(1, 0)?;
            self.lines.push(Line { number: row + 1, cells: Vec::new(), written: 0 });
        }
        let Some(line) = self.lines.last_mut().filter(|line| line.number == row + 1) else { return Ok(()) };
        line.written = line.written.max(column + 1);
        if cell.is_blank() {
            return Ok(());
        } else if column >= MAX_COLUMNS {
            let message = format!("row {} has more than {MAX_COLUMNS} columns", row + 1);
            return Err(Trouble::new(message, "delete the columns that the sign does not show"));
        }
        self.budget.spend((column + 1).saturating_sub(line.cells.len()), cell.text.len())?;
        line.cells.resize(line.cells.len().max(column + 1), Cell::default());
        line.cells[column] = cell;
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn has_columns(&self) -> bool {
        self.lines.iter().any(|line| line.filled().count() > 1)
    }

    pub(super) fn into_table(mut self, options: &Options) -> Result<Parsed, Trouble> {
        // A code fence comes along when a table is copied from a chat.
        self.lines.retain(|line| !matches!(&line.cells[..], [only] if only.text.starts_with("```")));
        let header = header::take(&mut self.lines, options.header_row)?;
        let mut lines = self.lines;
        let (mut warnings, mut cut_off) = (Vec::new(), None);
        if let Some(header) = &header {
            lines.retain(|line| line.cells != header.cells || line.cells.len() == 1);
            cut_off = doubts::check_widths(header, &lines, self.origin)?;
        }
        let titles = header.map(|header| header.cells).unwrap_or_default();
        let columns = names::of_columns(&titles, &lines, &mut warnings);
        warnings.extend(doubts::of_rows(&lines).chain(cut_off.clone()));

        let marks = decimal::of_columns(&lines, self.origin, options.decimal);
        let names: Arc<[Value]> = columns.iter().map(|(_, name)| Value::from(name.as_str())).collect();
        let blank = cell("", Decimal::Unknown);
        let rows = lines.into_iter().map(|line| {
            let cells = columns.iter().map_while(|(column, _)| Some((line.cells.get(*column)?, marks[*column])));
            let value = |(one, mark): (&Cell, _)| match one.is_blank() {
                true => blank.clone(),
                false => cell(&one.text, one.decimal.unwrap_or(mark)),
            };
            Value::from_object(Row { names: names.clone(), cells: cells.map(value).collect(), blank: blank.clone() })
        });
        let value = Value::from(rows.collect::<Vec<_>>());
        Ok(Parsed { value, outline: Outline::Table(names.to_vec()), warnings, cut_off })
    }
}
