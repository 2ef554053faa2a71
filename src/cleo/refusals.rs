//! The refusals that a change of state can cure, so that a key does not store them.

use crate::engine::books::Books;
use crate::engine::business::Feature;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::{Amount, Currency};

/// In the order in which they are checked, after validation and look-ups.
pub const OF_STATE: [Code; 8] = [
    Code::SetupIncomplete,
    Code::PaymentsLocked,
    Code::FeatureUnavailable,
    Code::SetupRequired,
    Code::PaymentInProgress,
    Code::ApprovalRequired,
    Code::ContactNotPayable,
    Code::InsufficientBalance,
];

/// The first two, which stop every money write but a cancel.
pub fn check_may_move_money(books: &Books) -> Result<()> {
    let settings = &books.business.settings;
    if !settings.verified {
        return Err(Code::SetupIncomplete.because(
            "This business is not verified. Set `verified` with PATCH /_sandbox/business, then \
             retry with the same key.",
        ));
    }
    if settings.payments_locked {
        return Err(Code::PaymentsLocked.because(
            "This business's payments are locked. Clear `paymentsLocked` with PATCH \
             /_sandbox/business, then retry with the same key.",
        ));
    }
    Ok(())
}

pub fn check_feature(books: &Books, feature: Feature) -> Result<()> {
    if books.business.settings.disabled_features.contains(&feature) {
        return Err(Code::FeatureUnavailable.because(format!(
            "The feature `{feature}` is disabled. Take it out of `disabledFeatures` with PATCH \
             /_sandbox/business, then retry with the same key."
        )));
    }
    Ok(())
}

pub fn needs_approval(books: &Books, amount: Amount) -> bool {
    let threshold = books.business.settings.approval_threshold;
    threshold.is_some_and(|threshold| amount.get() > threshold.get())
}

pub fn insufficient_balance(amount: Amount, available: i64) -> Error {
    let [amount, available] = [amount.get(), available].map(|cents| Currency::USD.show(cents));
    Code::InsufficientBalance.because(format!(
        "This needs {amount}, and {available} is available. Make a deposit, let it complete, then \
         retry with the same key."
    ))
}
