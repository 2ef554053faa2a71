//! `/v1/disputes`. A test card or a control opens one, and its evidence decides it.

use super::balance::Change;
use super::cards::test_cards::{Card, Quirk};
use super::prelude::*;
use crate::primitives::string_enum;
use crate::primitives::time::DAY;

/// In minor units of the charge's currency. It comes back with a win, as in Stripe's test mode.
const FEE: i64 = 1500;
const DAYS_TO_RESPOND: u32 = 9;

const EVIDENCE: &str = "access_activity_log billing_address cancellation_policy cancellation_policy_disclosure \
    cancellation_rebuttal customer_communication customer_email_address customer_name customer_purchase_ip \
    customer_signature duplicate_charge_documentation duplicate_charge_explanation duplicate_charge_id \
    product_description receipt refund_policy refund_policy_disclosure refund_refusal_explanation service_date \
    service_documentation shipping_address shipping_carrier shipping_date shipping_documentation \
    shipping_tracking_number uncategorized_file uncategorized_text";

params! {
    CHANGES = [("evidence", Hash(&[(EVIDENCE, Text), ("appeal enhanced_evidence", Ignored)])),
        ("submit", Bool), ("intended_submission_method", Text), ("metadata", Metadata)];
    FILTERS = [("charge payment_intent", Text), ("created", Range)];
}

string_enum! {
    /// A `warning` is an inquiry, which takes no money.
    enum Status { NeedsResponse, UnderReview, Won, Lost, WarningNeedsResponse, WarningUnderReview, WarningClosed }
}

string_enum! { enum Action { Submit, Escalate, Win, Lose } }

fn after(dispute: &Object, action: Action) -> Result<Status> {
    use Action::{Escalate, Lose, Submit, Win};
    use Status::{NeedsResponse, UnderReview, WarningNeedsResponse, WarningUnderReview};
    let status = serde_json::from_value(dispute.at("status").clone())?;
    match (status, action) {
        (NeedsResponse, Submit | Escalate) => Ok(UnderReview),
        (WarningNeedsResponse, Submit) => Ok(WarningUnderReview),
        (WarningNeedsResponse, Escalate) => Ok(NeedsResponse),
        (NeedsResponse | UnderReview, Win) => Ok(Status::Won),
        (NeedsResponse | UnderReview, Lose) => Ok(Status::Lost),
        (WarningNeedsResponse | WarningUnderReview, Win | Lose) => Ok(Status::WarningClosed),
        (UnderReview | WarningUnderReview, Submit | Escalate) => Err(refusals::SUBMITTED.with(&[])),
        (Status::Won | Status::Lost | Status::WarningClosed, _) => Err(refusals::CLOSED.with(&[])),
    }
}

// A job, so that the answer to the payment does not show the dispute yet, as at Stripe.
job!(OPEN, "stripe_open_dispute", moves_money: true, open);
job!(DECIDE, "stripe_decide_dispute", moves_money: false, decide);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&DISPUTE, "/v1/disputes/{dispute}");
    vec![
        get("stripe_list_disputes", kind.path).takes(&[FILTERS]).lists(kind).about("List disputes."),
        get("stripe_get_dispute", one).reads(kind).about("Get a dispute."),
        post("stripe_update_dispute", one).takes(&[CHANGES]).changes(kind, update)
            .about("Give evidence. An `uncategorized_text` of `winning_evidence` or `losing_evidence` decides the dispute."),
        post("stripe_close_dispute", "/v1/disputes/{dispute}/close").changes(kind, concede).about("Concede a dispute."),
    ]
}

/// How much of a charge its buyer can still dispute.
pub fn disputable(charge: &Object) -> i64 {
    let kept = charge.number("amount_captured") - charge.number("amount_refunded");
    if charge.is("disputed") { 0 } else { kept }
}

pub async fn open(books: &mut Books, charge: &mut Object) -> Result<()> {
    let (reason, status) = match Card::of(charge).quirks {
        _ if disputable(charge) <= 0 => return Ok(()),
        &[Quirk::Disputed(reason, status)] => (reason, status),
        _ => ("fraudulent", "needs_response"),
    };
    let (mut dispute, amount) = (Object::new(books, &DISPUTE), disputable(charge));
    let (is_inquiry, due) = (
        status.starts_with("warning"),
        books.now() + DAY * DAYS_TO_RESPOND,
    );
    let brand = charge.at("payment_method_details.card.brand");
    let evidence: Value = EVIDENCE.split(' ').map(|it| (it, Value::Null)).collect();
    dispute.set(json!({
        "amount": amount, "charge": charge.id, "currency": charge.at("currency"), "payment_intent": charge.at("payment_intent"),
        "reason": reason, "status": status, "is_charge_refundable": is_inquiry, "evidence": evidence,
        "evidence_details": {"due_by": seconds(due), "enhanced_eligibility": {}, "has_evidence": false, "past_due": false,
            "submission_count": 0, "submission_method": "not_submitted"},
        "payment_method_details": {"type": "card", "card": {"brand": brand, "network": brand, "network_reason_code": null,
            "case_type": if is_inquiry { "inquiry" } else { "chargeback" }}},
    }));
    dispute.patch(
        "evidence",
        &json!({"appeal": null, "enhanced_evidence": {}}),
    );
    charge.set(json!({"disputed": true, "dispute": dispute.id}));
    charge.save(books)?;
    books.schedule(&DECIDE, &dispute.id, due);
    if is_inquiry {
        return dispute.save_as(books, "created");
    }
    withdraw(books, &mut dispute, "created").await
}

async fn withdraw(books: &mut Books, dispute: &mut Object, change: &str) -> Result<()> {
    let mut withdrawal = Change::new(["adjustment", "dispute"], -dispute.number("amount"));
    let memo = format!("Chargeback withdrawal for {}", dispute.string("charge"));
    (withdrawal.description, withdrawal.fee) = (Some(memo), FEE);
    record(books, dispute, withdrawal).await?;
    dispute.save_as(books, change)?;
    dispute.emit(books, "funds_withdrawn")
}

async fn record(books: &mut Books, dispute: &mut Object, change: Change) -> Result<()> {
    let mut all = dispute.items("balance_transactions").to_vec();
    all.push(change.record(books, dispute).await?.show());
    dispute.put("balance_transactions", all);
    Ok(())
}

async fn close(books: &mut Books, dispute: &mut Object, action: Action) -> Result<()> {
    let status = after(dispute, action)?;
    dispute.set(json!({"status": status, "is_charge_refundable": status != Status::Lost}));
    books.unschedule(&dispute.id);
    if status == Status::Won {
        let mut back = Change::new(["adjustment", "dispute_reversal"], dispute.number("amount"));
        back.fee = -FEE;
        record(books, dispute, back).await?;
        dispute.emit(books, "funds_reinstated")?;
    }
    dispute.save_as(books, "closed")
}

/// At the deadline, or once evidence has named its outcome.
async fn decide(books: &mut Books, dispute: &mut Object) -> Result<()> {
    let wins = dispute.at("evidence.uncategorized_text") == "winning_evidence"
        && dispute.number("evidence_details.submission_count") > 0;
    let outcome = if wins { Action::Win } else { Action::Lose };
    close(books, dispute, outcome).await
}

async fn concede(books: &mut Books, dispute: &mut Object, _: &Value) -> Result<()> {
    close(books, dispute, Action::Lose).await
}

async fn update(books: &mut Books, dispute: &mut Object, input: &Value) -> Result<()> {
    dispute.apply(input, "")?;
    if input.has("evidence") || input.is("submit") {
        let escalates = input.at("evidence.uncategorized_text") == "escalate_inquiry_evidence";
        let submitted = after(
            dispute,
            if escalates {
                Action::Escalate
            } else {
                Action::Submit
            },
        )?;
        if submitted == Status::NeedsResponse {
            return escalate(books, dispute).await;
        }
        dispute.patch("evidence_details", &json!({"has_evidence": true}));
        if input.at("submit") != false {
            let details = json!({"submission_count": 1, "submission_method": "manual"});
            dispute.patch("evidence_details", &details);
            dispute.put("status", submitted.to_string());
            books.unschedule(&dispute.id);
            let text = dispute.string("evidence.uncategorized_text");
            if is_among("winning_evidence losing_evidence", text) {
                books.schedule(&DECIDE, &dispute.id, books.now());
            }
        }
    }
    dispute.save_as(books, "updated")
}

/// Makes a dispute of an inquiry. An inquiry can be refunded, so only what is left is taken.
async fn escalate(books: &mut Books, dispute: &mut Object) -> Result<()> {
    let charge = CHARGE.named(books, dispute).await?;
    let kept = charge.number("amount_captured") - charge.number("amount_refunded");
    dispute.set(
        json!({"status": Status::NeedsResponse, "is_charge_refundable": false, "amount": kept}),
    );
    dispute.patch(
        "payment_method_details",
        &json!({"card": {"case_type": "chargeback"}}),
    );
    withdraw(books, dispute, "updated").await
}
