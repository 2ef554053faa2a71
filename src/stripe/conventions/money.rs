//! Currencies, and how much a payment may be.

use crate::primitives::money::Currency;
use crate::stripe::prelude::*;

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
    currency(object.string("currency")).unwrap_or(Currency::USD)
}

/// Refuses a payment that is too small or too large. `param` gave the amount in its `field`.
pub fn check(payment: &Object, field: &str, param: &str) -> Result<()> {
    let currency = currency_of(payment);
    let listed = SMALLEST.iter().find(|it| it.0 == currency.code());
    let (refusal, limit) = match (payment.number(field), listed.map_or(50, |it| it.1)) {
        (amount, smallest) if amount < smallest => (refusals::TOO_SMALL, smallest),
        (..=LARGEST, _) => return Ok(()),
        _ => (refusals::TOO_LARGE, LARGEST),
    };
    Err(refusal.at(param, &[&currency.show(limit)]))
}
