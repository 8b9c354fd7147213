//! Reads numbers as people type them: `4.50`, `4,50`, `€1.234,50`, `CHF 1'200.–`.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use super::number::Number;

/// Longer text is no numeral, and is not looked at.
pub(super) const MAX_BYTES: usize = 64;
/// Currencies that are written with letters, or with letters and a sign.
const CURRENCIES: &[&str] = &[
    "AED", "AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HKD", "HUF", "INR", "JPY", "MXN", "NOK",
    "NZD", "PLN", "RON", "SEK", "SGD", "TRY", "USD", "ZAR", "A$", "C$", "CA$", "HK$", "NZ$", "R$", "S$", "US$", "Fr.",
    "Ft", "Kč", "kr.", "kr", "lei", "zł", "円", "元", "원",
];

/// The mark before the fraction in a spreadsheet's numbers. It only decides those, like `1,234`, that read both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234` is over a thousand.
    Point,
    /// `1.234` is over a thousand.
    Comma,
    /// Calculating with either is an error.
    Unknown,
}

/// What some text is as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Numeral {
    Number(Number),
    /// `15%` is 0.15 to a spreadsheet, and 15 to most people.
    Percent,
    /// Its one point or comma may start the fraction, or separate thousands.
    Ambiguous,
    Not,
}

/// Reads text that holds a number and nothing else but a sign and a currency.
pub(super) fn read(text: &str, decimal: Decimal) -> Numeral {
    if text.len() > MAX_BYTES || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return Numeral::Not;
    }
    if let Some(number) = text.trim().strip_suffix('%') {
        return if read(number, decimal) == Numeral::Not { Numeral::Not } else { Numeral::Percent };
    }
    let (outer_sign, rest) = signed(text.trim());
    let (inner_sign, rest) = signed(without_currency(rest));
    let is_negative = match (outer_sign, inner_sign) {
        (Some(_), Some(_)) => return Numeral::Not,
        (outer, inner) => outer.or(inner) == Some('-'),
    };
    let rest = [",-", ".-", ",–", ".–"].iter().find_map(|no_cents| rest.strip_suffix(no_cents)).unwrap_or(rest);
    unsigned(rest, decimal, is_negative)
}

/// Reads the only number among words, as in `from 3.50` or `-5 °C`.
pub(super) fn among_words(text: &str, decimal: Decimal) -> Numeral {
    if let plain @ (Numeral::Number(_) | Numeral::Ambiguous) = read(text, decimal) {
        return plain;
    }
    let is_digit = |character: char| character.is_ascii_digit();
    let (Some(first), Some(last)) = (text.find(is_digit), text.rfind(is_digit)) else { return Numeral::Not };
    // Accountants put a loss in brackets.
    if text.starts_with('(') {
        return Numeral::Not;
    }
    // A sign or a point belongs to the number unless it ends a word, as in `A-12` or `No.5`.
    let before = text[..first].trim_end_matches(|mark| matches!(mark, '-' | '−' | '.') || is_currency_sign(mark));
    let start = if before.ends_with(char::is_alphanumeric) { first } else { before.len() };
    read(&text[start..=last], decimal)
}

/// Whether the zeros at the start of a whole number make it a code, like `007`.
pub(super) fn is_code(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && is_digits(text)
}

/// Cents are left out: 99¢ is not more than $1.
pub(super) fn is_currency_sign(sign: char) -> bool {
    sign != '¢' && CodePointMapData::<GeneralCategory>::new().get(sign) == GeneralCategory::CurrencySymbol
}

fn signed(text: &str) -> (Option<char>, &str) {
    if let Some(rest) = text.strip_prefix(['-', '−']) {
        return (Some('-'), rest);
    }
    text.strip_prefix('+').map_or((None, text), |rest| (Some('+'), rest))
}

fn without_currency(text: &str) -> &str {
    let named = CURRENCIES.iter().find_map(|name| text.strip_prefix(name).or_else(|| text.strip_suffix(name)));
    named
        .or_else(|| text.strip_prefix(is_currency_sign))
        .or_else(|| text.strip_suffix(is_currency_sign))
        .unwrap_or(text)
        .trim()
}

fn unsigned(text: &str, decimal: Decimal, is_negative: bool) -> Numeral {
    // Without its sign, an exponent is more likely a code, such as gate `1E3`.
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) if exponent.starts_with(['+', '-']) => (digits, Some(exponent)),
        _ => (text, None),
    };
    let spell = |mark: char| {
        let (whole, fraction) = text.split_once(mark).map_or((text, None), |(whole, rest)| (whole, Some(rest)));
        let whole = if whole.is_empty() && fraction.is_some() { "0".to_owned() } else { ungrouped(whole)? };
        let whole = format!("{}{whole}", if is_negative { "-" } else { "" });
        if fraction.is_none() && exponent.is_none() {
            return whole.parse().ok().map(Number::Whole);
        }
        let fraction = Some(fraction.unwrap_or("0")).filter(|fraction| is_digits(fraction))?;
        let number = format!("{whole}.{fraction}e{}", exponent.unwrap_or("0")).parse::<f64>().ok()?;
        number.is_finite().then_some(Number::Real(number))
    };
    match (spell('.'), spell(','), decimal) {
        (Some(point), Some(comma), Decimal::Unknown) if point != comma => Numeral::Ambiguous,
        (Some(_), Some(number), Decimal::Comma) | (Some(number), ..) | (None, Some(number), _) => {
            Numeral::Number(number)
        }
        (None, None, _) => Numeral::Not,
    }
}

/// The digits of a whole number that may be grouped in thousands, or in India's lakhs and crores.
fn ungrouped(text: &str) -> Option<String> {
    let Some(separator) = text.chars().find(|character| !character.is_ascii_digit()) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let groups: Vec<&str> = text.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let are = |length: usize| first.len() <= length && middle.iter().all(|group| group.len() == length);
    let is_grouped = matches!(separator, ',' | '.' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}')
        && groups.iter().all(|group| is_digits(group))
        && !first.starts_with('0')
        && last.len() == 3
        && (are(3) || (separator == ',' && are(2)));
    is_grouped.then(|| groups.concat())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
