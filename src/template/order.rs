//! The order in which values sort.

use icu_normalizer::DecomposingNormalizerBorrowed;
use minijinja::Value;

use super::calendar;
use super::cell::{decimal_of, is_blank, text_of};
use super::date::Moment;
use super::failure::{Failure, Outcome};
use super::number::Number;
use super::numeral::{self, Decimal, Numeral};
use super::print::describe;
use super::reading::{self, is_list, list, not_a_number};
use super::run::{MAX_DEPTH, Run, too_deep};

/// Stands for a value in a sort. Values with equal keys belong to one group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Time(i64),
    /// A number is a text of one part, so bus lines sort as 5, 5A, 12, N1. The spelling breaks ties.
    Text(Vec<Part>, String),
    List(Vec<Key>),
    Blank,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Number(Number),
    Words(String),
}

impl Key {
    pub(super) fn of(run: &Run, value: &Value, case_sensitive: bool) -> Outcome<Self> {
        Self::nested(run, value, case_sensitive, 0)
    }

    fn nested(run: &Run, value: &Value, case_sensitive: bool, depth: usize) -> Outcome<Self> {
        if is_blank(value) {
            return Ok(Self::Blank);
        }
        if let Some(time) = Moment::of(value) {
            return Ok(Self::Time(run.clock.read(time)));
        }
        if is_list(value) {
            let key = |element| Self::nested(run, element, case_sensitive, depth + 1);
            let elements = if depth < MAX_DEPTH { list(run, value)? } else { return Err(too_deep()) };
            return elements.iter().map(key).collect::<Outcome<_>>().map(Self::List);
        }
        match (reading::numeral(run, value), text_of(value).map(str::trim)) {
            (Numeral::Number(number), text) => {
                let code = text.filter(|text| numeral::is_code(text));
                Ok(Self::Text(vec![Part::Number(number)], code.unwrap_or_default().to_owned()))
            }
            (Numeral::Ambiguous, _) => Err(not_a_number(value, Numeral::Ambiguous)),
            (_, Some(text)) => {
                run.spend(1 + text.len() / 4)?;
                if let Some(cents) = cents(text) {
                    return Ok(Self::Text(vec![Part::Number(cents)], String::new()));
                }
                if let Some(when) = calendar::spelt(&run.clock, text)? {
                    return Ok(Self::Time(when.start.base));
                }
                let spelling = if case_sensitive { text.to_owned() } else { text.to_lowercase() };
                let parts =
                    parts(without_accents(&spelling).trim_start_matches(numeral::is_currency_sign), decimal_of(value));
                Ok(Self::Text(parts.ok_or_else(|| not_a_number(value, Numeral::Ambiguous))?, spelling))
            }
            (_, None) => {
                let help = "name the field to go by, as in `sort(attribute='price')`";
                Err(Failure::new(format!("{} has no order", describe(value)), help))
            }
        }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Text(parts, _) if matches!(parts[..], [Part::Number(_)]))
    }
}

/// `80p` and `99¢` stand among prices such as `£1.20`.
fn cents(text: &str) -> Option<Number> {
    let digits = text.strip_suffix(['p', '¢']).filter(|digits| digits.len() <= 2 && numeral::is_digits(digits))?;
    Some(Number::Real(digits.parse::<f64>().ok()? / 100.0))
}

/// For sorting.
pub fn without_accents(text: &str) -> String {
    let is_accent = |character: &char| ('\u{300}'..='\u{36f}').contains(character);
    DecomposingNormalizerBorrowed::new_nfd().normalize(text).chars().filter(|it| !is_accent(it)).collect()
}

/// Splits text into words and numbers. `None` if it starts with a number that reads two ways, as `1,200 m` can.
fn parts(text: &str, decimal: Decimal) -> Option<Vec<Part>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.find(|character: char| character.is_ascii_digit()) {
        let is_negative = parts.is_empty() && matches!(&rest[..first], "-" | "−");
        let start = if is_negative { 0 } else { first };
        if start > 0 {
            parts.push(Part::Words(rest[..start].to_owned()));
        }
        let ahead = || rest.bytes().skip(first);
        let digits = first + ahead().take_while(u8::is_ascii_digit).count();
        let marked = ahead().take(numeral::MAX_BYTES).take_while(|byte| byte.is_ascii_digit() || b".,".contains(byte));
        let marked = rest[..first + marked.count()].trim_end_matches(['.', ',']).len();
        let (end, number) = match numeral::read(&rest[start..marked], decimal) {
            Numeral::Number(number) => (marked, number),
            Numeral::Ambiguous if parts.is_empty() => return None,
            _ => (digits, Number::Whole(rest[first..digits].parse().unwrap_or(i128::MAX))),
        };
        parts.push(Part::Number(number));
        rest = &rest[end..];
    }
    parts.extend((!rest.is_empty()).then(|| Part::Words(rest.to_owned())));
    Some(parts)
}
