//! A virtual card, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, record};
use crate::penny::accounts::Account;
use crate::penny::conventions::Revision;
use crate::primitives::id::{Id, IdStyle};
use crate::primitives::money::{Amount, Currency, DecimalAmount};
use crate::primitives::text::Name;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    #[expect(clippy::struct_field_names, reason = "Penny's name")]
    pub card_id: Id<Self>,
    pub account_id: Id<Account>,
    pub cardholder_name: Name,
    pub last4: String,
    pub status: Status,
    pub currency: Currency,
    /// The most that `spent` may reach.
    pub spend_limit: Option<DecimalAmount>,
    /// The sum of its pending and settled transactions.
    pub spent: DecimalAmount,
    #[serde(flatten)]
    pub revision: Revision,
}

impl Card {
    pub fn has_room_for(&self, amount: Amount) -> bool {
        let total = self.spent.minor_units().saturating_add(amount.get());
        self.spend_limit
            .is_none_or(|limit| total <= limit.minor_units())
    }

    pub fn add_to_spent(&mut self, minor_units: i64) {
        let total = self.spent.minor_units().saturating_add(minor_units);
        self.spent = DecimalAmount::of(total, self.currency);
    }
}

record! {
    Card in "cards",
    name: "card",
    id: card_id,
    created: revision.created_at,
    updated: revision.updated_at,
    id_style: IdStyle::Uuid,
    filters: |it| Filters::by("status", it.status).and("account_id", &it.account_id),
}

resource!(Card, version: revision, changes: ["created", "updated", "active", "frozen", "closed"]);
