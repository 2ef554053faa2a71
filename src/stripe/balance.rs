//! `/v1/balance` and its transactions, on the ledger.
//!
//! In each currency, money on a card is `held`, is then `pending`, and at last `available`. A refund
//! or a dispute can take either of the last two below zero. Nothing is converted.

use std::collections::BTreeSet;

use super::objects::emit;
use super::prelude::*;
use crate::engine::books::Job;
use crate::engine::ledger::{self, Account, Posting};
use crate::primitives::calendar;
use crate::primitives::money::{Amount, Currency};

params! {
    FILTERS = [("source type", Text), ("currency", CurrencyCode), ("payout", Lacking("automatic payouts"))];
}

job!(MAKE_AVAILABLE, "stripe_make_available", moves_money: true, make_available);

/// It follows all the transactions that become available at one time, so that they have one event.
pub static ANNOUNCE: Job = Job {
    name: "stripe_announce_balance",
    moves_money: false,
    run: |books, _| Box::pin(announce(books)),
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&BALANCE_TRANSACTION, "/v1/balance_transactions/{balance_transaction}");
    vec![
        get("stripe_get_balance", "/v1/balance").runs(None, show).about("Get what is pending and available, in each currency."),
        get("stripe_list_balance_transactions", kind.path).takes(&[FILTERS, CREATED]).lists(kind)
            .about("List what changed the balance, each with its fee."),
        get("stripe_get_balance_transaction", one).reads(kind).about("Get a balance transaction."),
    ]
}

/// Where money can be.
#[derive(Clone, Copy)]
pub enum Place {
    Outside,
    Held,
    Pending,
    Available,
    Fees,
}

impl Place {
    pub fn account(self, currency: Currency) -> Account {
        match self {
            Self::Outside => Account::outside(currency),
            Self::Held => Account::new(format!("stripe:held:{currency}"), currency),
            Self::Pending => Account::net("stripe:pending", currency),
            Self::Available => Account::net("stripe:available", currency),
            Self::Fees => Account::new(format!("stripe:fees:{currency}"), currency),
        }
    }
}

/// Moves the money of `source` along a way, or back if the amount is negative.
pub async fn shift(books: &mut Books, source: &Object, way: [Place; 2], amount: i64) -> Result<()> {
    let [from, to] = way.map(|it| it.account(money::currency_of(source)));
    let (from, to) = match amount {
        0 => return Ok(()),
        1.. => (from, to),
        _ => (to, from),
    };
    // A payment's hold, capture, fee, refunds and dispute are all filed under one id.
    let payment = source.text("payment_intent").or(source.text("charge"));
    let source = payment.unwrap_or(source.id.as_str());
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
pub struct Change {
    /// The transaction's `type` and `reporting_category`.
    pub kind: [&'static str; 2],
    /// Negative if money leaves.
    pub amount: i64,
    pub fee: i64,
    /// The default is its source's.
    pub description: Option<String>,
    pub other_side: Place,
    pub available_on: Timestamp,
}

impl Change {
    /// One with no fee, between the available balance and the world outside.
    pub fn new(kind: [&'static str; 2], amount: i64) -> Self {
        Self {
            kind,
            amount,
            fee: 0,
            description: None,
            other_side: Place::Outside,
            available_on: Timestamp::default(),
        }
    }

    /// Posts it, and returns its balance transaction.
    pub async fn record(self, books: &mut Books, source: &Object) -> Result<Object> {
        let (place, status) = match self.available_on {
            later if later > books.now() => (Place::Pending, "pending"),
            _ => (Place::Available, "available"),
        };
        shift(books, source, [self.other_side, place], self.amount).await?;
        shift(books, source, [place, Place::Fees], self.fee).await?;
        let currency = source.at("currency");
        let fees = (self.fee != 0).then(|| {
            json!({"amount": self.fee, "application": null, "currency": currency, "description": "Stripe processing fees", "type": "stripe_fee"})
        });
        let mut transaction = Object::new(books, &BALANCE_TRANSACTION);
        transaction.set(json!({
            "amount": self.amount, "fee": self.fee, "fee_details": fees.as_slice(), "net": self.amount - self.fee,
            "currency": currency, "available_on": seconds(self.available_on.max(books.now())), "status": status,
            "type": self.kind[0], "reporting_category": self.kind[1], "source": source.id,
            "description": self.description.as_deref().or(source.text("description")),
        }));
        if status == "pending" {
            books.schedule(&MAKE_AVAILABLE, &transaction.id, self.available_on);
        }
        transaction.save(books).map(|()| transaction)
    }
}

async fn make_available(books: &mut Books, transaction: &mut Object) -> Result<()> {
    let way = [Place::Pending, Place::Available];
    shift(books, transaction, way, transaction.number("net")).await?;
    transaction.put("status", "available");
    books.schedule(&ANNOUNCE, &Id::<()>::new("stripe_balance"), books.now());
    transaction.save(books)
}

async fn announce(books: &mut Books) -> Result<()> {
    let balance = show(books, &Value::Null).await?;
    emit(books, "balance.available", &balance, None)
}

/// Of one currency, in minor units.
pub struct Balance {
    pub currency: Currency,
    pub available: i64,
    pub pending: i64,
}

/// In each currency that has been used, dollars first.
pub async fn balances(books: &mut Books) -> Result<Vec<Balance>> {
    let accounts = ledger::running_balances(books, i64::MAX).await?;
    let used = accounts.iter().filter(|it| it.name.starts_with("stripe:"));
    let used: BTreeSet<_> = used
        .map(|it| (it.currency != "USD", it.currency.as_str()))
        .collect();
    let balance = |currency| {
        let [available, pending] = [Place::Available, Place::Pending].map(|place| {
            let name = place.account(currency).name;
            accounts
                .iter()
                .find(|it| it.name == name)
                .map_or(0, |it| it.balance)
        });
        Balance {
            currency,
            available,
            pending,
        }
    };
    Ok(used
        .into_iter()
        .filter_map(|(_, code)| money::currency(code))
        .map(balance)
        .collect())
}

async fn show(books: &mut Books, _: &Value) -> Result<Value> {
    let mut all = balances(books).await?;
    if all.first().is_none_or(|it| it.currency != Currency::USD) {
        all.insert(
            0,
            Balance {
                currency: Currency::USD,
                available: 0,
                pending: 0,
            },
        );
    }
    let part = |amount: fn(&Balance) -> i64| {
        let one = |it: &Balance| json!({"amount": amount(it), "currency": it.currency.code().to_lowercase(), "source_types": {"card": amount(it)}});
        all.iter().map(one).collect::<Value>()
    };
    Ok(
        json!({"object": "balance", "available": part(|it| it.available), "livemode": false, "pending": part(|it| it.pending)}),
    )
}
