//! Works out whether `1,234` is over a thousand, from the numbers around it.

use super::{Line, Origin};
use crate::template::Decimal;

#[derive(Clone, Copy, Default)]
struct Seen {
    point: bool,
    comma: bool,
}

impl Seen {
    fn note(&mut self, mark: Option<Decimal>) {
        self.point |= mark == Some(Decimal::Point);
        self.comma |= mark == Some(Decimal::Comma);
    }

    fn verdict(self) -> Option<Decimal> {
        match (self.point, self.comma) {
            (true, true) => Some(Decimal::Unknown),
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            (false, false) => None,
        }
    }
}

/// Each column's mark: by its own cells, else by the whole table's if the delimiter agrees with that.
pub(super) fn of_columns(lines: &[Line], origin: Origin, chosen: Option<Decimal>) -> Vec<Decimal> {
    let mut columns = vec![Seen::default(); lines.iter().map(|line| line.cells.len()).max().unwrap_or(0)];
    let mut table = Seen::default();
    for line in lines {
        for (cell, column) in line.cells.iter().zip(&mut columns).filter(|(cell, _)| cell.decimal.is_none()) {
            let mark = shown_by(&cell.text);
            column.note(mark);
            table.note(mark);
        }
    }
    // Where the mark is a comma, points still turn up in times and dates: `7.30`.
    let is_believable =
        |mark: &Decimal| *mark != Decimal::Point || matches!(origin, Origin::Text { delimiter: ',', .. });
    let general = table.verdict().filter(is_believable);
    columns.into_iter().map(|column| chosen.or(column.verdict()).or(general).unwrap_or(Decimal::Unknown)).collect()
}

/// The mark in a number that reads only one way.
fn shown_by(text: &str) -> Option<Decimal> {
    let number = text.trim_matches(|character: char| !character.is_ascii_digit());
    let at = number.rfind(['.', ',']).filter(|_| text.len() <= number.len() + 6)?;
    let (whole, mark, fraction) = (&number[..at], &number[at..=at], &number[at + 1..]);
    let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit())
        && whole
            .chars()
            .all(|character| character.is_ascii_digit() || character.is_whitespace() || ".,'’".contains(character));
    let may_be_thousands = fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
    (is_plain && !whole.contains(mark) && !may_be_thousands).then_some(if mark == "." {
        Decimal::Point
    } else {
        Decimal::Comma
    })
}
