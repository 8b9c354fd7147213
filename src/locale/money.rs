//! How a locale writes amounts of money.

use pure_rust_locales::locale_match;

use super::Locale;

/// The marks in an amount, and where its currency goes.
pub(crate) struct MoneyStyle {
    pub(crate) point: &'static str,
    pub(crate) thousands: &'static str,
    /// Digits in each group before the last three: 2 in India.
    pub(crate) group: usize,
    pub(crate) currency_follows: bool,
    pub(crate) is_spaced: bool,
}

impl Locale {
    pub(crate) fn money(&self) -> MoneyStyle {
        macro_rules! table {
            ($name:ident) => {
                locale_match!(self.0 => LC_MONETARY::$name)
            };
        }
        let point = Some(table!(MON_DECIMAL_POINT)).filter(|point| !point.is_empty()).unwrap_or(".");
        let usual = if point == "." { "," } else { "." };
        MoneyStyle {
            point,
            thousands: Some(table!(MON_THOUSANDS_SEP)).filter(|mark| !mark.is_empty()).unwrap_or(usual),
            group: if table!(MON_GROUPING).get(1) == Some(&2) { 2 } else { 3 },
            currency_follows: table!(P_CS_PRECEDES) == 0,
            is_spaced: table!(P_SEP_BY_SPACE) == 1,
        }
    }
}
