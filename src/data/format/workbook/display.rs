//! A workbook's cells as a spreadsheet program shows them.

use calamine::{DataRef, Style};
use rustc_hash::FxHashMap;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::data::table::Cell;
use crate::template::Decimal;

/// Excel's own limit.
const MAX_CODE_BYTES: usize = 1020;

pub(super) struct Display {
    /// Each style's number format.
    codes: Vec<String>,
    compiled: FxHashMap<usize, Option<NumberFormat>>,
    options: FormatOptions,
    decimal: Decimal,
}

impl Display {
    /// A workbook does not say which decimal mark its author saw.
    pub(super) fn new(styles: &[Style], is_1904: bool, decimal: Option<Decimal>) -> Self {
        let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        let codes = styles.iter().map(code).collect();
        Self { codes, compiled: FxHashMap::default(), options, decimal: decimal.unwrap_or(Decimal::Point) }
    }

    pub(super) fn cell(&mut self, value: &DataRef, style: usize) -> Cell {
        match value {
            DataRef::Int(number) => self.number(*number as f64, style),
            DataRef::Float(number) => self.number(*number, style),
            DataRef::DateTime(time) => self.number(time.as_f64(), style),
            DataRef::SharedString(text) => Cell::new(text, None),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::new(text, None),
            DataRef::Bool(is_true) => Cell::new(if *is_true { "TRUE" } else { "FALSE" }, None),
            DataRef::Error(error) => Cell::new(&error.to_string(), None),
            DataRef::Empty => Cell::default(),
        }
    }

    fn number(&mut self, number: f64, style: usize) -> Cell {
        let format = self.compiled.entry(style).or_insert_with(|| {
            let code = self.codes.get(style).filter(|code| code.len() <= MAX_CODE_BYTES)?;
            NumberFormat::parse(code).ok().filter(|_| !code.eq_ignore_ascii_case("general") && code != "@")
        });
        let format = format.as_ref().filter(|_| number.is_finite());
        // 9.995 is stored as a little less, but rounds up in a spreadsheet.
        let nudged = number * (1.0 + 2.0 * f64::EPSILON);
        let shown = format.and_then(|format| {
            format.try_format(if number.fract() == 0.0 { number } else { nudged }, &self.options).ok()
        });
        let shown = shown.unwrap_or_else(|| general(number));
        // Padding lines up a column of the sheet, and would only leave gaps on a sign.
        let mut shown = shown.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if self.decimal == Decimal::Comma && !format.is_some_and(NumberFormat::is_date_format) {
            shown = with_decimal_comma(&shown);
        }
        Cell::new(&shown, Some(self.decimal))
    }
}

/// Some formats mean "as this computer writes dates", which a workbook does not record.
fn code(style: &Style) -> String {
    let Some(format) = &style.number_format else { return "General".to_owned() };
    match format.format_id {
        Some(14 | 27..=31 | 34..=36 | 50..=58) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd hh:mm",
        Some(32) => "hh:mm",
        Some(33) => "hh:mm:ss",
        _ => &format.format_code,
    }
    .to_owned()
}

/// As it was typed, without the last digits' noise from a formula.
fn general(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn with_decimal_comma(text: &str) -> String {
    let swapped = |(at, mark): (usize, char)| match mark {
        '.' | ',' if text[..at].ends_with(|digit: char| digit.is_ascii_digit()) => {
            if mark == '.' {
                ','
            } else {
                '.'
            }
        }
        _ => mark,
    };
    text.char_indices().map(swapped).collect()
}
