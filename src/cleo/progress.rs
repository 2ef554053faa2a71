//! How much of a payable or an invoice has been paid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::primitives::error::{Code, Result};
use crate::primitives::money::{Amount, Currency};

/// The two always add up to the total.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Progress {
    /// In cents: what has arrived and not come back, or was paid elsewhere.
    pub amount_paid: i64,
    /// In cents: the total, less `amountPaid`.
    pub amount_remaining: i64,
}

impl Progress {
    pub fn new(total: Amount, amount_paid: i64) -> Self {
        Self {
            amount_paid,
            amount_remaining: total.get() - amount_paid,
        }
    }

    /// `cents` is negative for money that comes back.
    pub fn add(&mut self, cents: i64) {
        self.amount_paid += cents;
        self.amount_remaining -= cents;
    }

    pub fn is_complete(self) -> bool {
        self.amount_remaining == 0
    }

    /// None once all is paid.
    pub fn remaining(self) -> Option<Amount> {
        Amount::new(self.amount_remaining).ok()
    }

    pub fn check_has_room_for(self, amount: Amount, what: &str) -> Result<()> {
        if amount.get() <= self.amount_remaining {
            return Ok(());
        }
        let [amount, remaining] =
            [amount.get(), self.amount_remaining].map(|cents| Currency::USD.show(cents));
        let message = format!(
            "This would pay {amount}, and only {remaining} of the {what} remains. Nothing is paid \
             past its total."
        );
        let problem = format!("must be at most the {remaining} that remains");
        Err(Code::InvalidState
            .because(message)
            .detail("amount", problem))
    }
}
