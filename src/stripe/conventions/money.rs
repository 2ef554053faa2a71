//! Currencies, and how much a payment may be.

use super::errors;
use crate::primitives::error::Result;
use crate::primitives::money::Currency;
use crate::stripe::objects::{Members, Object};

pub const LARGEST: i64 = 99_999_999;

/// In minor units, where Stripe's smallest payment is not 50 of them.
#[rustfmt::skip]
const SMALLEST: [(&str, i64); 14] = [
    ("AED", 200), ("BGN", 100), ("CZK", 1500), ("DKK", 250), ("GBP", 30), ("HKD", 400), ("HUF", 17500),
    ("MXN", 1000), ("MYR", 200), ("NOK", 300), ("PLN", 200), ("RON", 200), ("SEK", 300), ("THB", 1000),
];

pub fn currency(code: &str) -> Option<Currency> {
    Currency::from_code(&code.to_ascii_uppercase())
}

pub fn currency_of(object: &Object) -> Currency {
    object
        .text("currency")
        .and_then(currency)
        .unwrap_or(Currency::USD)
}

/// Refuses a payment that is too small or too large.
pub fn check(param: &str, amount: i64, currency: Currency) -> Result<()> {
    let listed = SMALLEST.iter().find(|it| it.0 == currency.code());
    let smallest = listed.map_or(50, |it| it.1);
    let (code, bound, limit) = if amount < smallest {
        ("amount_too_small", "at least", smallest)
    } else if amount > LARGEST {
        ("amount_too_large", "no more than", LARGEST)
    } else {
        return Ok(());
    };
    let message = format!("Amount must be {bound} {}.", currency.show(limit));
    Err(errors::invalid(param, message).member("code", code))
}
