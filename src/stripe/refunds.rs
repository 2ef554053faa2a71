//! `/v1/refunds`. The fee of a payment is not given back.

use std::time::Duration;

use super::balance::Change;
use super::cards::test_cards::{Card, Quirk};
use super::charges;
use super::objects::emit;
use super::prelude::*;

/// How long the two test cards for slow refunds take.
const SLOW_REFUND: Duration = Duration::from_mins(5);

params! {
    PAYMENT = [("charge payment_intent", Text)];
    NEW = [("amount", Int(1)), ("reason", Word("duplicate fraudulent requested_by_customer")), ("currency instructions_email", Ignored),
        ("refund_application_fee reverse_transfer", CONNECT), ("customer origin", Lacking("customers' cash balances"))];
}

job!(FINISH, "stripe_finish_refund", moves_money: true, finish);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&REFUND, "/v1/refunds/{refund}");
    vec![
        post("stripe_create_refund", kind.path).takes(&[PAYMENT, NEW, METADATA]).runs(kind, create)
            .about("Refund a payment. With no `amount`, it is all that is left of it.")
            .moves_money("refund", &["payment_intent", "charge"], "amount"),
        get("stripe_list_refunds", kind.path).takes(&[PAYMENT, CREATED]).lists(kind).about("List refunds."),
        get("stripe_list_charge_refunds", "/v1/charges/{charge}/refunds").lists(kind).about("List a charge's refunds."),
        post("stripe_create_charge_refund", "/v1/charges/{charge}/refunds").takes(&[NEW, METADATA]).runs(kind, create)
            .about("Refund a charge, as older clients do.").moves_money("refund", &["payment_intent", "charge"], "amount"),
        get("stripe_get_refund", one).reads(kind).about("Get a refund."),
        post("stripe_update_refund", one).takes(&[METADATA]).updates(kind).about("Update a refund's metadata."),
        post("stripe_cancel_refund", "/v1/refunds/{refund}/cancel").changes(kind, async |_: &mut Books, _: &mut Object, _: &Value| refusals::NOT_CANCELABLE.when(true))
            .about("Always refused, as at Stripe for a refund to a card."),
    ]
}

/// The charge that `input` names, if it can be refunded.
async fn refundable(books: &mut Books, input: &Value) -> Result<Object> {
    let intent = PAYMENT_INTENT.given(books, input).await?;
    let charge = match (CHARGE.given(books, input).await?, &intent) {
        (None, None) => return Err(refusals::NEITHER.with(&[&"payment_intent", &"charge"])),
        (None, Some(intent)) => CHARGE.find(books, intent.string("latest_charge")).await?,
        (charge, _) => charge,
    };
    let charge = charge.filter(|it| it.is("paid"));
    let charge = charge.ok_or_else(|| refusals::NOT_PAID.with(&[]))?;
    refusals::OTHER_PAYMENT
        .when(intent.is_some_and(|it| it.at("id") != charge.at("payment_intent")))?;
    if charge.is("refunded") || charge.is("is_released") {
        return Err(refusals::ALREADY_REFUNDED.with(&[&charge.id]));
    }
    refusals::OF_AN_INTENT.when(charge.has("payment_intent") && !charge.is("captured"))?;
    let dispute = DISPUTE.given(books, &charge).await?;
    if dispute.is_some_and(|it| !it.is("is_charge_refundable")) {
        return Err(refusals::DISPUTED.with(&[&charge.id]));
    }
    Ok(charge)
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut charge = refundable(books, input).await?;
    let payment = BALANCE_TRANSACTION.given(books, &charge).await?;
    let whole = payment.as_ref().unwrap_or(&charge).number("amount");
    let left = whole - charge.number("amount_refunded");
    let amount = input.int("amount").unwrap_or(left);
    if amount > left {
        let [amount, left] = [amount, left].map(|it| money::currency_of(&charge).show(it));
        return Err(refusals::PAST_THE_CHARGE.with(&[&amount, &left]));
    }
    refusals::PART_OF_A_HOLD.when(amount < left && payment.is_none())?;

    let (mut refund, card) = (Object::new(books, &REFUND), Card::of(&charge));
    refund.apply(input, "")?;
    refund.copy(&charge, "currency customer payment_intent payment_method");
    refund.set(json!({
        "amount": amount, "charge": charge.id, "status": "succeeded",
        "destination_details": {"card": {"type": if payment.is_some() { "refund" } else { "reversal" }}, "type": "card"},
    }));
    if let Some(payment) = payment {
        let mut entry = Change::new(["refund", "refund"], -amount);
        let memo = charge.text("description").map(|it| format!(" ({it})"));
        entry.description = Some(format!("REFUND FOR CHARGE{}", memo.unwrap_or_default()));
        // It comes out of the pending balance while its payment is there.
        entry.available_on = Timestamp::from_millis(payment.number("available_on") * 1000);
        let transaction = entry.record(books, &refund).await?;
        refund.put("balance_transaction", transaction.id.as_str());
        if card.has(Quirk::RefundIsPending) {
            refund.set(json!({"status": "pending", "pending_reason": "processing"}));
        }
        if card.has(Quirk::RefundIsPending) || card.has(Quirk::RefundFails) {
            books.schedule(&FINISH, &refund.id, books.now() + SLOW_REFUND);
        }
    } else {
        charges::release(books, &mut charge).await?;
    }
    charge.set(json!({"amount_refunded": whole - left + amount, "refunded": amount == left}));
    refund.save_as(books, "created")?;
    charge.save_as(books, "refunded").map(|()| refund)
}

/// A pending refund succeeds. One that seemed to have succeeded fails, and its money comes back.
async fn finish(books: &mut Books, refund: &mut Object) -> Result<()> {
    if refund.at("status") == "pending" {
        refund.set(json!({"status": "succeeded", "pending_reason": null}));
        refund.save_as(books, "updated")?;
    } else {
        let (mut charge, amount) = (CHARGE.named(books, refund).await?, refund.number("amount"));
        let back = Change::new(["refund_failure", "refund_failure"], amount);
        let back = back.record(books, refund).await?;
        refund.set(json!({"status": "failed", "failure_reason": "expired_or_canceled_card", "failure_balance_transaction": back.id}));
        charge.set(json!({"amount_refunded": charge.number("amount_refunded") - amount, "refunded": false}));
        charge.save(books)?;
        refund.save_as(books, "updated")?;
        refund.emit(books, "failed")?;
    }
    emit(books, "charge.refund.updated", &refund.show(), None)
}
