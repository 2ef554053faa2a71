//! A transaction, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::engine::books::Books;
use crate::engine::records::events::resource;
use crate::engine::records::filters::digest;
use crate::engine::records::{Filters, record};
use crate::penny::accounts::Account;
use crate::penny::cards::Card;
use crate::penny::conventions::Revision;
use crate::primitives::id::{Id, IdStyle};
use crate::primitives::money::{Amount, Currency, DecimalAmount};
use crate::primitives::string_enum;
use crate::primitives::text::Name;

string_enum! {
    #[schemars(rename = "TransactionType")]
    pub enum Type { Transfer, Card, Payment, Refund }
}

string_enum! {
    pub enum Direction { Credit, Debit }
}

string_enum! {
    pub enum DeclineReason { CardFrozen, CardClosed, InsufficientFunds, SpendLimitExceeded }
}

/// One account's side of a movement.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Transaction {
    #[expect(clippy::struct_field_names, reason = "Penny's name")]
    pub transaction_id: Id<Self>,
    pub account_id: Id<Account>,
    #[serde(rename = "type")]
    pub kind: Type,
    pub direction: Direction,
    /// After a partial settlement, what settled.
    pub amount: DecimalAmount,
    /// What was first asked for.
    pub original_amount: DecimalAmount,
    pub currency: Currency,
    pub status: Status,
    pub description: Option<String>,
    pub client_reference: Option<String>,
    pub card_id: Option<Id<Card>>,
    pub merchant_name: Option<Name>,
    pub decline_reason: Option<DeclineReason>,
    /// On a `refund`, the transaction that it undoes.
    pub refund_of: Option<Id<Self>>,
    #[serde(flatten)]
    pub revision: Revision,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Transfer {
    pub source_transaction: Transaction,
    pub destination_transaction: Transaction,
}

impl Transaction {
    pub fn pending(
        books: &mut Books,
        account: &Account,
        kind: Type,
        direction: Direction,
        amount: Amount,
    ) -> Self {
        let amount = DecimalAmount::of(amount.get(), account.currency);
        Self {
            transaction_id: books.new_id(),
            account_id: account.account_id.clone(),
            kind,
            direction,
            amount,
            original_amount: amount,
            currency: account.currency,
            status: Status::Pending,
            description: None,
            client_reference: None,
            card_id: None,
            merchant_name: None,
            decline_reason: None,
            refund_of: None,
            revision: Revision::first(books.now()),
        }
    }

    /// The row that shows its refund on the day of that refund. Both are `refunded`, so a sum of
    /// `settled` rows counts neither.
    pub fn refund(&self, books: &mut Books) -> Self {
        Self {
            transaction_id: books.new_id(),
            kind: Type::Refund,
            direction: match self.direction {
                Direction::Credit => Direction::Debit,
                Direction::Debit => Direction::Credit,
            },
            original_amount: self.amount,
            status: Status::Refunded,
            client_reference: None,
            refund_of: Some(self.transaction_id.clone()),
            revision: Revision::first(books.now()),
            ..self.clone()
        }
    }
}

record! {
    Transaction in "transactions",
    name: "transaction",
    id: transaction_id,
    created: revision.created_at,
    updated: revision.updated_at,
    id_style: IdStyle::Uuid,
    filters: |it| Filters::by("status", it.status)
        .and("account_id", &it.account_id)
        .and_any("card_id", it.card_id.as_ref())
        .and_any(
            "client_reference",
            it.client_reference.as_deref().map(digest),
        ),
}

resource! {
    Transaction, version: revision,
    changes: ["created", "settled", "reversed", "refunded", "expired"]
}
