//! Numbers as sheets show them: `$3,100.00`, `1.234,50`, `($40.00)`.

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use unicode_normalization::UnicodeNormalization;

use super::options::DecimalMark;
use crate::primitives::money::{Currency, MAX_AMOUNT, exact_decimal};

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    NoNumber,
    /// Such as `1.234`.
    NeedsDecimalMark,
    TooLarge,
}

/// A cell, with its sign and its currency taken off.
pub struct Spelled {
    digits: String,
    is_negative: bool,
    /// A symbol or a code, unless it is the dollar's.
    pub other_currency: Option<String>,
}

impl Spelled {
    /// Nothing for an empty cell.
    pub fn of(cell: &str) -> Option<Self> {
        let is_filler = |it: &char| it.is_whitespace() || matches!(it, '\'' | '’');
        let text: String = cell.nfkc().filter(|it| !is_filler(it)).collect();
        if text.is_empty() {
            return None;
        }
        let is_around = |it: char| !it.is_ascii_digit() && !matches!(it, '.' | ',');
        let digits = text.trim_matches(is_around);
        let around = text.replacen(digits, "", 1);
        let is_minus = |it: char| matches!(it, '-' | '−' | '–' | '—');
        let unit = around.replace(|it| is_minus(it) || matches!(it, '(' | ')' | '+'), "");
        let (unit, is_credit) = unit
            .strip_suffix("CR")
            .map_or((&*unit, false), |it| (it, true));
        let is_dollars = ["", "$", "US$", "USD", "$USD", "USD$"].contains(&unit);
        let is_currency = ["€", "£", "¥", "₹", "A$", "C$", "CA$", "NZ$", "R$"].contains(&unit)
            || Currency::from_code(unit).is_some();
        // An accountant's format shows zero as a dash.
        let is_dash = digits.is_empty() && around.contains(is_minus);
        Some(Self {
            digits: match (is_dollars || is_currency, is_dash) {
                (false, _) => String::new(),
                (true, true) => "0".to_owned(),
                (true, false) => digits.to_owned(),
            },
            is_negative: is_credit || around.contains(is_minus) || around.contains('('),
            other_currency: (is_currency && !is_dollars).then(|| unit.to_owned()),
        })
    }

    /// The decimal mark, if these digits can be read in only one way that has a mark in it.
    pub fn shown_mark(&self) -> Option<DecimalMark> {
        match [DecimalMark::Point, DecimalMark::Comma].map(|it| self.read_with(it)) {
            [Some(_), None] => Some(DecimalMark::Point),
            [None, Some(_)] => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    pub fn value(&self, mark: Option<DecimalMark>) -> Result<Decimal, Unreadable> {
        let size = match [DecimalMark::Point, DecimalMark::Comma].map(|it| self.read_with(it)) {
            [Some(one), Some(other)] if one != other => {
                let chosen = mark.and_then(|it| self.read_with(it));
                chosen.ok_or(Unreadable::NeedsDecimalMark)?
            }
            [Some(size), _] | [_, Some(size)] => size,
            [None, None] => return Err(Unreadable::NoNumber),
        };
        if size > Decimal::from(MAX_AMOUNT / 100) {
            return Err(Unreadable::TooLarge);
        }
        Ok(if self.is_negative { -size } else { size })
    }

    fn read_with(&self, mark: DecimalMark) -> Option<Decimal> {
        let (point, between_thousands) = match mark {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        let (whole, fraction) = self.digits.split_once(point).unwrap_or((&self.digits, ""));
        let mut groups = whole.split(between_thousands);
        let first = groups.next()?;
        let can_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_thousands = |it: &str| it.len() == 3 && it.bytes().all(|it| it.is_ascii_digit());
        let is_grouped_well = groups.all(|it| can_lead && is_thousands(it));
        let is_plain = |it: char| it.is_ascii_digit() || matches!(it, 'e' | 'E' | '+' | '-');
        let whole = whole.replace(between_thousands, "");
        let is_number = self.digits.contains(|it: char| it.is_ascii_digit())
            && whole.chars().chain(fraction.chars()).all(is_plain);
        let text = match fraction {
            "" => format!("0{whole}"),
            _ => format!("0{whole}.{fraction}"),
        };
        exact_decimal(&text).filter(|_| is_number && is_grouped_well)
    }
}

/// Rounds half up, as an invoice's line does. It saturates far past any total.
pub fn cents(dollars: Decimal) -> i64 {
    let rounded = dollars.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
    let cents = rounded
        .checked_mul(Decimal::ONE_HUNDRED)
        .and_then(|it| it.to_i64());
    cents
        .unwrap_or(i64::MAX)
        .clamp(-10 * MAX_AMOUNT, 10 * MAX_AMOUNT)
}

pub fn sum(cents: impl IntoIterator<Item = i64>) -> i64 {
    cents.into_iter().fold(0, i64::saturating_add)
}

pub fn is_whole_cents(dollars: Decimal) -> bool {
    dollars.normalize().scale() <= 2
}

pub fn shown(cents: i64) -> String {
    Currency::USD.show(cents)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str) -> Result<i64, Unreadable> {
        Spelled::of(cell).unwrap().value(None).map(cents)
    }

    #[test]
    fn each_spelling_gives_its_cents() {
        for (cell, expected) in [
            ("$3,100.00", 310_000),
            ("1.234,50 €", 123_450),
            ("1 234,5", 123_450),
            ("1'234.50 CHF", 123_450),
            ("1,234,567", 123_456_700),
            ("0.125", 13),
            (".5", 50),
            ("($40.00)", -4_000),
            ("$-40", -4_000),
            ("40.00-", -4_000),
            ("40.00 CR", -4_000),
            ("$ -", 0),
            ("3.25E+00", 325),
            ("1.2e2", 12_000),
            ("３.２５", 325),
        ] {
            assert_eq!(read(cell), Ok(expected), "{cell}");
        }
    }

    #[test]
    fn what_is_not_plainly_one_number_is_not_guessed() {
        for cell in [
            "NaN", "inf", "n/a", "#REF!", "about 3", "3 kg", "5%", "1-2", "12,34.5", "=1+1", "$",
            ".",
        ] {
            assert_eq!(read(cell), Err(Unreadable::NoNumber), "{cell}");
        }
        assert_eq!(read("1.234"), Err(Unreadable::NeedsDecimalMark));
        assert_eq!(read("1,234"), Err(Unreadable::NeedsDecimalMark));
        assert_eq!(read("10000000001"), Err(Unreadable::TooLarge));
    }
}
