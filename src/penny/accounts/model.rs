//! An account, as stored and shown. Its money is in the ledger.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::books::Books;
use crate::engine::ledger;
use crate::engine::records::record;
use crate::penny::conventions::Revision;
use crate::primitives::error::Result;
use crate::primitives::id::{Id, IdStyle};
use crate::primitives::money::{Currency, DecimalAmount};
use crate::primitives::text::Name;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Account {
    #[expect(clippy::struct_field_names, reason = "Penny's name")]
    pub account_id: Id<Self>,
    pub name: Name,
    pub currency: Currency,
    #[serde(flatten)]
    pub revision: Revision,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Account")]
pub struct AccountWithBalances {
    #[serde(flatten)]
    pub account: Account,
    /// What has settled.
    pub balance: DecimalAmount,
    /// The balance, less pending debits.
    pub available_balance: DecimalAmount,
}

record! {
    Account in "accounts",
    name: "account",
    id: account_id,
    created: revision.created_at,
    updated: revision.updated_at,
    id_style: IdStyle::Uuid,
}

impl Account {
    pub fn available(&self) -> ledger::Account {
        ledger::Account::new(
            format!("penny:{}:available", self.account_id),
            self.currency,
        )
    }

    /// Where a pending debit's money waits.
    pub fn held(&self) -> ledger::Account {
        ledger::Account::new(format!("penny:{}:held", self.account_id), self.currency)
    }

    pub fn outside(&self) -> ledger::Account {
        ledger::Account::outside(self.currency)
    }

    pub async fn with_balances(self, books: &mut Books) -> Result<AccountWithBalances> {
        let [available, held] = ledger::balances(books, [&self.available(), &self.held()]).await?;
        Ok(AccountWithBalances {
            balance: DecimalAmount::of(available.saturating_add(held), self.currency),
            available_balance: DecimalAmount::of(available, self.currency),
            account: self,
        })
    }
}
