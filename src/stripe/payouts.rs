//! `/v1/payouts`. None is automatic.

use serde_json::{Value, json};

use super::balance::{self, Change};
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::money::currency_of;
use super::conventions::params::Shape::{Currency, Int, Missing, Range, Text, Word};
use super::conventions::params::{METADATA, Params};
use super::conventions::route::{get, post};
use super::objects::kinds::PAYOUT as KIND;
use super::objects::{Members, Object, seconds};
use crate::engine::books::{Books, Job};
use crate::engine::ledger;
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;

#[rustfmt::skip]
const NEW: Params = &[
    ("amount!", Int(1)), ("currency!", Currency), ("description statement_descriptor", Text),
    ("method", Word("instant standard")), ("source_type", Word("card")), ("destination payout_method", Missing("external accounts")),
];
const FILTERS: Params = &[("status destination", Text), ("arrival_date", Range)];

pub static ARRIVE: Job = Job {
    name: "stripe_payout_arrives",
    moves_money: true,
    run: |books, id| {
        Box::pin(async move {
            let mut payout = books.load::<Object>(&Id::new(id)).await?;
            payout.put("status", "paid");
            payout.save_as(books, "paid")
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/payouts/{payout}";
    vec![
        post("stripe_create_payout", KIND.path).takes(&[NEW, METADATA]).runs(&KIND, create)
            .about("Pay out from the available balance. It arrives on the next banking day.")
            .moves_money("payout", &[], "amount"),
        get("stripe_list_payouts", KIND.path).takes(&[FILTERS, CREATED]).lists(&KIND).about("List payouts."),
        get("stripe_get_payout", ONE).reads(&KIND).about("Get a payout."),
        post("stripe_update_payout", ONE).takes(&[METADATA]).updates(&KIND).about("Update a payout's metadata."),
        post("stripe_cancel_payout", "/v1/payouts/{payout}/cancel").runs(&KIND, cancel).about("Cancel a payout that is pending.")
            .moves_money("cancellation", &[], "amount").once_for("payout"),
    ]
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut payout = Object::new(books, &KIND);
    payout.apply(input, "")?;
    let amount = payout.number("amount");
    let [available] = ledger::balances(books, [&balance::available(currency_of(&payout))]).await?;
    if amount > available.min(crate::primitives::money::MAX_AMOUNT) {
        let message = "You have insufficient funds in your Stripe account for this transfer. Pending \
                       funds become available in two banking days, or at once with pm_card_bypassPending.";
        return Err(errors::refused(message).member("code", "balance_insufficient"));
    }
    let arrival = match payout.text("method") {
        Some("instant") => books.now(),
        _ => balance::banking_days_from_now(books, 1)?,
    };
    let transaction = Change::at_once(books, &payout, ("payout", "payout"), -amount)
        .record(books)
        .await?;
    payout.set(json!({"status": "pending", "arrival_date": seconds(arrival), "balance_transaction": transaction.id}));
    books.schedule(&ARRIVE, &payout.id, arrival);
    payout.save_as(books, "created")?;
    Ok(payout)
}

async fn cancel(books: &mut Books, input: &Value) -> Result<Object> {
    let mut payout = Object::named(books, &KIND, input).await?;
    if payout.text("status") != Some("pending") {
        return Err(errors::refused(
            "Payouts can only be canceled while they are pending.",
        ));
    }
    let back = Change::at_once(
        books,
        &payout,
        ("payout_cancel", "payout_reversal"),
        payout.number("amount"),
    );
    let transaction = back.record(books).await?;
    payout.set(json!({"status": "canceled", "failure_balance_transaction": transaction.id}));
    books.unschedule(&payout.id);
    payout.save_as(books, "canceled")?;
    Ok(payout)
}
