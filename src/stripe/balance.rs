//! `/v1/balance` and its transactions, on the ledger.
//!
//! In each currency, money on a card is `held`, is then `pending`, and at last `available`. A refund
//! or a dispute can take either of the last two below zero. Nothing is converted.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::conventions::lists::CREATED;
use super::conventions::money::{self, currency_of};
use super::conventions::params::Params;
use super::conventions::params::Shape::{self, Missing, Text};
use super::conventions::route::get;
use super::objects::kinds::BALANCE_TRANSACTION as KIND;
use super::objects::{Members, Object, seconds};
use crate::engine::books::{Books, Job};
use crate::engine::ledger::{self, Account, Posting};
use crate::operation::Operation;
use crate::primitives::calendar;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::time::Timestamp;

const FILTERS: Params = &[
    ("source type", Text),
    ("currency", Shape::Currency),
    ("payout", Missing("automatic payouts")),
];

pub static MAKE_AVAILABLE: Job = Job {
    name: "stripe_make_available",
    moves_money: true,
    run: |books, id| Box::pin(make_available(books, id)),
};

/// It follows all the transactions that become available at one time, so that they have one event.
pub static ANNOUNCE: Job = Job {
    name: "stripe_announce_balance",
    moves_money: false,
    run: |books, _| {
        Box::pin(async {
            let balance = show(books, &Value::Null).await?;
            Object::emit_other(books, "balance.available", &balance)
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    vec![
        get("stripe_get_balance", "/v1/balance").runs(None, show).about("Get what is pending and what is available, in each currency."),
        get("stripe_list_balance_transactions", KIND.path).takes(&[FILTERS, CREATED]).lists(&KIND)
            .about("List what changed the balance, each with its fee."),
        get("stripe_get_balance_transaction", "/v1/balance_transactions/{balance_transaction}").reads(&KIND)
            .about("Get a balance transaction."),
    ]
}

pub fn held(currency: Currency) -> Account {
    Account::new(format!("stripe:held:{currency}"), currency)
}

fn pending(currency: Currency) -> Account {
    Account::net("stripe:pending", currency)
}

pub fn available(currency: Currency) -> Account {
    Account::net("stripe:available", currency)
}

/// A negative amount goes the other way.
pub async fn post(
    books: &mut Books,
    from: Account,
    to: Account,
    amount: i64,
    source: &str,
) -> Result<()> {
    let (from, to) = match amount {
        0 => return Ok(()),
        1.. => (from, to),
        _ => (to, from),
    };
    let amount = Amount::new(amount.saturating_abs()).map_err(Error::internal)?;
    ledger::post(
        books,
        Posting {
            from,
            to,
            amount,
            source,
        },
    )
    .await
}

/// Midnight in UTC, as Stripe gives such dates.
pub fn banking_days_from_now(books: &Books, days: u8) -> Result<Timestamp> {
    let utc = jiff::tz::Offset::UTC;
    let date = calendar::banking_days_after(utc.to_datetime(books.now().into()).date(), days)?;
    Ok(utc.to_timestamp(date.into())?.into())
}

/// A change to the balance.
pub struct Change<'a> {
    /// It gives the currency too.
    pub source: &'a Object,
    /// The transaction's `type` and `reporting_category`.
    pub kind: (&'a str, &'a str),
    pub description: Option<&'a str>,
    /// Negative if money leaves.
    pub amount: i64,
    pub fee: i64,
    /// Where the money comes from or goes to.
    pub other_side: Account,
    /// The id that the ledger files it under.
    pub filed_under: &'a str,
    pub available_on: Timestamp,
}

impl<'a> Change<'a> {
    /// One with no fee, between the available balance and the world outside.
    pub fn at_once(
        books: &Books,
        source: &'a Object,
        kind: (&'a str, &'a str),
        amount: i64,
    ) -> Self {
        Self {
            source,
            kind,
            description: source.text("description"),
            amount,
            fee: 0,
            other_side: Account::outside(currency_of(source)),
            filed_under: source.id.as_str(),
            available_on: books.now(),
        }
    }

    /// Posts it, and returns its balance transaction.
    pub async fn record(self, books: &mut Books) -> Result<Object> {
        let (currency, is_pending) = (currency_of(self.source), self.available_on > books.now());
        let account = if is_pending {
            pending(currency)
        } else {
            available(currency)
        };
        let fees = Account::new(format!("stripe:fees:{currency}"), currency);
        post(
            books,
            self.other_side,
            account.clone(),
            self.amount,
            self.filed_under,
        )
        .await?;
        post(books, account, fees, self.fee, self.filed_under).await?;

        let (mut transaction, code) = (Object::new(books, &KIND), self.source.at("currency"));
        transaction.set(json!({
            "amount": self.amount, "fee": self.fee, "net": self.amount - self.fee, "currency": code,
            "available_on": seconds(self.available_on), "status": if is_pending { "pending" } else { "available" },
            "type": self.kind.0, "reporting_category": self.kind.1, "source": self.source.id, "description": self.description,
        }));
        if self.fee != 0 {
            let description = if self.kind.0 == "charge" {
                "Stripe processing fees"
            } else {
                "Dispute fee"
            };
            let fee = json!({"amount": self.fee, "application": null, "currency": code, "description": description, "type": "stripe_fee"});
            transaction.put("fee_details", vec![fee]);
        }
        transaction.save(books)?;
        if is_pending {
            books.schedule(&MAKE_AVAILABLE, &transaction.id, self.available_on);
        }
        Ok(transaction)
    }
}

async fn make_available(books: &mut Books, id: String) -> Result<()> {
    let mut transaction = books.load::<Object>(&Id::new(&id)).await?;
    let currency = currency_of(&transaction);
    post(
        books,
        pending(currency),
        available(currency),
        transaction.number("net"),
        &id,
    )
    .await?;
    transaction.put("status", "available");
    books.schedule(&ANNOUNCE, &Id::<()>::new("stripe_balance"), books.now());
    transaction.save(books)
}

async fn show(books: &mut Books, _: &Value) -> Result<Value> {
    let accounts = ledger::running_balances(books, i64::MAX).await?;
    let used = accounts.iter().filter(|it| it.name.starts_with("stripe:"));
    let used: BTreeSet<_> = used
        .map(|it| it.currency.as_str())
        .filter(|&it| it != "USD")
        .collect();
    let amounts = |account_in: fn(Currency) -> Account| {
        let amount = |currency: Currency| {
            let name = account_in(currency).name;
            let amount = accounts
                .iter()
                .find(|it| it.name == name)
                .map_or(0, |it| it.balance);
            json!({"amount": amount, "currency": currency.code().to_ascii_lowercase(), "source_types": {"card": amount}})
        };
        ["USD"]
            .iter()
            .chain(&used)
            .filter_map(|it| money::currency(it))
            .map(amount)
            .collect::<Vec<_>>()
    };
    Ok(
        json!({"object": "balance", "available": amounts(available), "livemode": false, "pending": amounts(pending)}),
    )
}
