//! `/v1/payouts`. None is automatic.

use super::balance::{self, Change, Place};
use super::prelude::*;
use crate::engine::ledger;
use crate::primitives::money::MAX_AMOUNT;

params! {
    NEW = [("amount!", Int(1)), ("currency!", CurrencyCode), ("description statement_descriptor", Text),
        ("method", Word("instant standard")), ("source_type", Word("card")), ("destination payout_method", Lacking("external accounts"))];
    FILTERS = [("status destination", Text), ("arrival_date", Range)];
}

job!(ARRIVE, "stripe_payout_arrives", moves_money: true, arrive);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&PAYOUT, "/v1/payouts/{payout}");
    vec![
        post("stripe_create_payout", kind.path).takes(&[NEW, METADATA]).runs(kind, create).moves_money("payout", &[], "amount")
            .about("Pay out from the available balance. It arrives on the next banking day."),
        get("stripe_list_payouts", kind.path).takes(&[FILTERS, CREATED]).lists(kind).about("List payouts."),
        get("stripe_get_payout", one).reads(kind).about("Get a payout."),
        post("stripe_update_payout", one).takes(&[METADATA]).updates(kind).about("Update a payout's metadata."),
        post("stripe_cancel_payout", "/v1/payouts/{payout}/cancel").changes(kind, cancel).about("Cancel a payout that is pending.")
            .moves_money("cancellation", &[], "amount").once_for("payout"),
    ]
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let (mut payout, amount) = (Object::new(books, &PAYOUT), input.number("amount"));
    payout.apply(input, "")?;
    let account = Place::Available.account(money::currency_of(&payout));
    let [available] = ledger::balances(books, [&account]).await?;
    refusals::LOW_BALANCE.when(amount > available.min(MAX_AMOUNT))?;
    let days = u8::from(payout.at("method") != "instant");
    let arrival = balance::banking_days_from_now(books, days)?.max(books.now());
    let change = Change::new(["payout", "payout"], -amount);
    let transaction = change.record(books, &payout).await?;
    payout.set(json!({"status": "pending", "arrival_date": seconds(arrival), "balance_transaction": transaction.id}));
    books.schedule(&ARRIVE, &payout.id, arrival);
    payout.save_as(books, "created").map(|()| payout)
}

async fn arrive(books: &mut Books, payout: &mut Object) -> Result<()> {
    payout.put("status", "paid");
    payout.save_as(books, "paid")
}

async fn cancel(books: &mut Books, payout: &mut Object, _: &Value) -> Result<()> {
    refusals::NOT_PENDING.when(payout.at("status") != "pending")?;
    let back = Change::new(
        ["payout_cancel", "payout_reversal"],
        payout.number("amount"),
    );
    let back = back.record(books, payout).await?;
    payout.set(json!({"status": "canceled", "failure_balance_transaction": back.id}));
    books.unschedule(&payout.id);
    payout.save_as(books, "canceled")
}
