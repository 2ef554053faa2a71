//! `/v1/refunds`. The fee of a payment is not given back.

use std::time::Duration;

use serde_json::{Value, json};

use super::balance::Change;
use super::cards::test_cards::{Card, Quirk};
use super::charges;
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::money::currency_of;
use super::conventions::params::Shape::{Ignored, Int, Missing, Text, Word};
use super::conventions::params::{CONNECT, METADATA, Params};
use super::conventions::route::{get, post};
use super::objects::kinds::{BALANCE_TRANSACTION, CHARGE, DISPUTE, PAYMENT_INTENT, REFUND as KIND};
use super::objects::{Members, Object};
use crate::engine::books::{Books, Job};
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// How long the two test cards for slow refunds take.
const SLOW_REFUND: Duration = Duration::from_mins(5);

#[rustfmt::skip]
const FIELDS: Params = &[
    ("amount", Int(1)), ("reason", Word("duplicate fraudulent requested_by_customer")), ("currency instructions_email", Ignored),
    ("refund_application_fee reverse_transfer", CONNECT), ("customer origin", Missing("customers' cash balances")),
];
const PAYMENT: Params = &[("charge payment_intent", Text)];

pub static FINISH: Job = Job {
    name: "stripe_finish_refund",
    moves_money: true,
    run: |books, id| Box::pin(finish(books, id)),
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/refunds/{refund}";
    vec![
        post("stripe_create_refund", KIND.path).takes(&[PAYMENT, FIELDS, METADATA]).runs(&KIND, create)
            .about("Refund a payment. With no `amount`, it is all that is left of it.")
            .moves_money("refund", &["payment_intent", "charge"], "amount"),
        get("stripe_list_refunds", KIND.path).takes(&[PAYMENT, CREATED]).lists(&KIND).about("List refunds."),
        get("stripe_list_charge_refunds", "/v1/charges/{charge}/refunds").lists(&KIND).about("List a charge's refunds."),
        get("stripe_get_refund", ONE).reads(&KIND).about("Get a refund."),
        post("stripe_update_refund", ONE).takes(&[METADATA]).updates(&KIND).about("Update a refund's metadata."),
    ]
}

/// The charge that `input` names, if it can be refunded.
async fn refundable(books: &mut Books, input: &Value) -> Result<Object> {
    let intent = Object::given(books, &PAYMENT_INTENT, input, "payment_intent").await?;
    let charge = match (
        Object::given(books, &CHARGE, input, "charge").await?,
        &intent,
    ) {
        (Some(charge), Some(intent))
            if charge.text("payment_intent") != Some(intent.id.as_str()) =>
        {
            return Err(errors::about(
                "charge",
                errors::refused("This charge is not of that PaymentIntent."),
            ));
        }
        (Some(charge), _) => Some(charge),
        (None, Some(intent)) => Object::given(books, &CHARGE, intent, "latest_charge").await?,
        (None, None) => {
            let message = "One of the following params should be provided for this request: payment_intent or charge.";
            return Err(errors::invalid("payment_intent", message));
        }
    };
    let Some(charge) = charge.filter(|it| it.is("paid")) else {
        return Err(errors::refused(
            "This payment does not have a successful charge to refund.",
        ));
    };
    if charge.is("refunded") || charge.is("is_released") {
        return Err(charges::already_refunded(&charge));
    }
    if let Some(intent) = charge
        .text("payment_intent")
        .filter(|_| !charge.is("captured"))
    {
        return Err(errors::refused(format!(
            "This uncaptured charge was created by a PaymentIntent ({intent}). Cancel that instead."
        )));
    }
    match Object::given(books, &DISPUTE, &charge, "dispute").await? {
        Some(dispute) if !dispute.is("is_charge_refundable") => {
            let message = format!(
                "Charge {} has been charged back; cannot issue a refund.",
                charge.id
            );
            Err(errors::refused(message).member("code", "charge_disputed"))
        }
        _ => Ok(charge),
    }
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut charge = refundable(books, input).await?;
    let (is_captured, currency) = (charge.is("captured"), currency_of(&charge));
    let whole = charge.number(if is_captured {
        "amount_captured"
    } else {
        "amount"
    });
    let left = whole - charge.number("amount_refunded");
    let amount = input.int("amount").unwrap_or(left);
    if amount > left {
        let what = if left == whole {
            "charge amount"
        } else {
            "unrefunded amount on charge"
        };
        let message = format!(
            "Refund amount ({}) is greater than {what} ({})",
            currency.show(amount),
            currency.show(left)
        );
        return Err(errors::about("amount", errors::refused(message)));
    } else if amount < left && !is_captured {
        let message =
            "You cannot partially refund an uncaptured charge. Capture less of it instead.";
        return Err(errors::about("amount", errors::refused(message)));
    }

    let (mut refund, quirks) = (Object::new(books, &KIND), Card::of(&charge).quirks);
    refund.apply(input, "charge")?;
    refund.copy(&charge, "currency customer payment_intent payment_method");
    refund.set(json!({
        "amount": amount, "charge": charge.id, "status": "succeeded",
        "destination_details": {"card": {"type": if is_captured { "refund" } else { "reversal" }}, "type": "card"},
    }));
    if let Some(payment) =
        Object::given(books, &BALANCE_TRANSACTION, &charge, "balance_transaction").await?
    {
        let description = charge.text("description").map(|it| format!(" ({it})"));
        let description = format!("REFUND FOR CHARGE{}", description.unwrap_or_default());
        let change = Change {
            description: Some(&description),
            filed_under: charges::payment_id(&charge),
            // It comes out of the pending balance while its payment is there.
            available_on: Timestamp::from_millis(payment.number("available_on") * 1000)
                .max(books.now()),
            ..Change::at_once(books, &refund, ("refund", "refund"), -amount)
        };
        let transaction = change.record(books).await?;
        refund.put("balance_transaction", transaction.id.as_str());
        if quirks.contains(&Quirk::RefundIsPending) {
            refund.set(json!({"status": "pending", "pending_reason": "processing"}));
        }
        if quirks.contains(&Quirk::RefundIsPending) || quirks.contains(&Quirk::RefundFails) {
            books.schedule(&FINISH, &refund.id, books.now() + SLOW_REFUND);
        }
    } else {
        charges::release(books, &mut charge).await?;
    }
    charge.set(json!({"amount_refunded": whole - left + amount, "refunded": amount == left}));
    refund.save_as(books, "created")?;
    charge.save_as(books, "refunded")?;
    Ok(refund)
}

/// A pending refund succeeds. One that seemed to have succeeded fails, and its money comes back.
async fn finish(books: &mut Books, id: String) -> Result<()> {
    let mut refund = books.load::<Object>(&Id::new(id)).await?;
    let has_failed = refund.text("status") != Some("pending");
    if has_failed {
        let (mut charge, amount) = (
            Object::named(books, &CHARGE, &refund).await?,
            refund.number("amount"),
        );
        let back = Change::at_once(books, &refund, ("refund_failure", "refund_failure"), amount);
        let back = Change {
            filed_under: charges::payment_id(&charge),
            ..back
        }
        .record(books)
        .await?;
        refund.set(json!({"status": "failed", "failure_reason": "expired_or_canceled_card", "failure_balance_transaction": back.id}));
        charge.set(json!({"amount_refunded": charge.number("amount_refunded") - amount, "refunded": false}));
        charge.save(books)?;
    } else {
        refund.set(json!({"status": "succeeded", "pending_reason": null}));
    }
    refund.save_as(books, "updated")?;
    Object::emit_other(books, "charge.refund.updated", &refund.show())?;
    if has_failed {
        refund.emit(books, "failed")
    } else {
        Ok(())
    }
}
