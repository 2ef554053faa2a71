//! The balance and its transactions, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::bank_accounts::BankAccount;
use crate::cleo::bank_details::Last4;
use crate::engine::books::Books;
use crate::engine::records::events::resource;
use crate::engine::records::restatements::HasRunningTotal;
use crate::engine::records::{Filters, Meta, record};
use crate::primitives::ach::ReturnCode;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::string_enum;
use crate::primitives::text::Name;
use crate::primitives::time::Timestamp;

/// In cents.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Balance {
    /// What can be spent now.
    pub available: i64,
    /// Deposits on their way.
    pub incoming: i64,
    /// Payments and withdrawals on their way.
    pub outgoing: i64,
    pub currency: Currency,
}

string_enum! {
    #[schemars(rename = "BalanceTransactionType")]
    pub enum Type { Opening, Deposit, Withdrawal, Payment, PaymentReturn, InvoicePayment, DepositReturn, InvoicePaymentReturn }
}

/// One line of the business's statement.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BalanceTransaction {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    /// Its own, or its source's.
    pub external_id: Option<Name>,
    #[serde(rename = "type")]
    pub kind: Type,
    pub status: Status,
    /// In cents, and negative if money leaves.
    pub amount: i64,
    /// The sum of this line and all earlier ones, but for those that failed or were cancelled, and
    /// deposits that are pending. On the newest line it is the available balance.
    #[serde(default)]
    pub balance_after: i64,
    pub currency: Currency,
    pub memo: Option<String>,
    /// The payment, invoice, deposit or withdrawal behind it.
    pub source_id: Option<String>,
    /// Set on a deposit or a withdrawal, like `last4`.
    pub bank_account_id: Option<Id<BankAccount>>,
    pub last4: Option<Last4>,
    pub expected_arrival: Option<Timestamp>,
    /// Why it, or its source, failed or was returned.
    pub return_code: Option<ReturnCode>,
}

impl BalanceTransaction {
    pub fn new(books: &mut Books, kind: Type, status: Status, amount: i64) -> Self {
        Self {
            meta: Meta::new(books),
            external_id: None,
            kind,
            status,
            amount,
            balance_after: 0,
            currency: Currency::USD,
            memo: None,
            source_id: None,
            bank_account_id: None,
            last4: None,
            expected_arrival: None,
            return_code: None,
        }
    }

    /// What it adds to the available balance, as things stand.
    pub fn counted(&self) -> i64 {
        match self.status {
            Status::Completed => self.amount,
            Status::Pending => self.amount.min(0),
            Status::Failed | Status::Cancelled => 0,
        }
    }

    /// Its amount, with no sign.
    pub fn size(&self) -> Result<Amount> {
        Amount::new(self.amount.abs()).map_err(Error::internal)
    }
}

impl HasRunningTotal for BalanceTransaction {
    fn running_total(&mut self) -> &mut i64 {
        &mut self.balance_after
    }
}

record! {
    BalanceTransaction in "balance_transactions",
    name: "balance_transaction",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status)
        .and("type", it.kind)
        .and_any("source_id", it.source_id.as_ref())
        .and_external_id(it.external_id.as_ref()),
}

resource! {
    BalanceTransaction, version: meta,
    changes: ["created", "completed", "failed", "updated"]
}
