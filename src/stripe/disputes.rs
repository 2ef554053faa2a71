//! `/v1/disputes`. Only a test card opens one, and its evidence decides it.

use serde_json::{Map, Value, json};

use super::balance::Change;
use super::cards::test_cards::Card;
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::params::Shape::{Bool, Hash, Ignored, Text};
use super::conventions::params::{METADATA, Params};
use super::conventions::route::{get, post};
use super::objects::kinds::DISPUTE as KIND;
use super::objects::{Members, Object, seconds};
use crate::engine::books::{Books, Job};
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::string_enum;
use crate::primitives::time::DAY;

/// In minor units of the charge's currency. It is not given back.
const FEE: i64 = 1500;
const DAYS_TO_RESPOND: u32 = 9;

const EVIDENCE: &str = "access_activity_log billing_address cancellation_policy cancellation_policy_disclosure \
    cancellation_rebuttal customer_communication customer_email_address customer_name customer_purchase_ip \
    customer_signature duplicate_charge_documentation duplicate_charge_explanation duplicate_charge_id \
    product_description receipt refund_policy refund_policy_disclosure refund_refusal_explanation service_date \
    service_documentation shipping_address shipping_carrier shipping_date shipping_documentation \
    shipping_tracking_number uncategorized_file uncategorized_text";

#[rustfmt::skip]
const CHANGES: Params = &[
    ("evidence", Hash(&[(EVIDENCE, Text), ("appeal enhanced_evidence", Ignored)])), ("submit", Bool), ("intended_submission_method", Text),
];

string_enum! {
    /// A `warning` is an inquiry, which takes no money.
    enum Status { NeedsResponse, UnderReview, Won, Lost, WarningNeedsResponse, WarningUnderReview, WarningClosed }
}

#[derive(Clone, Copy)]
enum Action {
    Submit,
    Win,
    Lose,
}

impl Status {
    fn of(dispute: &Object) -> Result<Self> {
        Ok(serde_json::from_value(dispute.at("status").clone())?)
    }

    fn after(self, action: Action) -> Result<Self> {
        use Action::{Lose, Submit, Win};
        match (self, action) {
            (Self::NeedsResponse, Submit) => Ok(Self::UnderReview),
            (Self::WarningNeedsResponse, Submit) => Ok(Self::WarningUnderReview),
            (Self::NeedsResponse | Self::UnderReview, Win) => Ok(Self::Won),
            (Self::NeedsResponse | Self::UnderReview, Lose) => Ok(Self::Lost),
            (Self::WarningNeedsResponse | Self::WarningUnderReview, Win | Lose) => {
                Ok(Self::WarningClosed)
            }
            (Self::UnderReview | Self::WarningUnderReview, Submit) => Err(errors::refused(
                "This dispute's evidence has already been submitted.",
            )),
            (Self::Won | Self::Lost | Self::WarningClosed, Submit | Win | Lose) => {
                Err(errors::refused("This dispute is already closed."))
            }
        }
    }
}

/// As at Stripe, the answer to the payment does not show the dispute yet.
pub static OPEN: Job = Job {
    name: "stripe_open_dispute",
    moves_money: true,
    run: |books, charge| Box::pin(open(books, charge)),
};

/// At the deadline, or once evidence has named its outcome.
pub static DECIDE: Job = Job {
    name: "stripe_decide_dispute",
    moves_money: false,
    run: |books, id| {
        Box::pin(async move {
            let mut dispute = books.load::<Object>(&Id::new(id)).await?;
            let wins = dispute.text("evidence.uncategorized_text") == Some("winning_evidence")
                && dispute.number("evidence_details.submission_count") > 0;
            close(
                books,
                &mut dispute,
                if wins { Action::Win } else { Action::Lose },
            )
            .await
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/disputes/{dispute}";
    vec![
        get("stripe_list_disputes", KIND.path).takes(&[&[("charge payment_intent", Text)], CREATED]).lists(&KIND).about("List disputes."),
        get("stripe_get_dispute", ONE).reads(&KIND).about("Get a dispute."),
        post("stripe_update_dispute", ONE).takes(&[CHANGES, METADATA]).runs(&KIND, update)
            .about("Give evidence. An `uncategorized_text` of `winning_evidence` or `losing_evidence` decides the dispute."),
        post("stripe_close_dispute", "/v1/disputes/{dispute}/close").runs(&KIND, concede).about("Concede a dispute."),
    ]
}

async fn open(books: &mut Books, charge: String) -> Result<()> {
    let mut charge = books.load::<Object>(&Id::new(charge)).await?;
    let Some((reason, status)) = Card::of(&charge).dispute() else {
        return Ok(());
    };
    let (mut dispute, due) = (
        Object::new(books, &KIND),
        books.now() + DAY * DAYS_TO_RESPOND,
    );
    let (is_inquiry, brand) = (
        status.starts_with("warning"),
        charge.at("payment_method_details.card.brand"),
    );
    let mut evidence: Map<_, _> = EVIDENCE
        .split(' ')
        .map(|it| (it.to_owned(), Value::Null))
        .collect();
    evidence.insert("enhanced_evidence".to_owned(), json!({}));
    dispute.copy(&charge, "currency payment_intent");
    dispute.set(json!({
        "amount": charge.at("amount_captured"), "charge": charge.id, "reason": reason, "status": status,
        "is_charge_refundable": is_inquiry, "evidence": evidence,
        "evidence_details": {
            "due_by": seconds(due), "enhanced_eligibility": {}, "has_evidence": false, "past_due": false,
            "submission_count": 0, "submission_method": "not_submitted",
        },
        "payment_method_details": {"type": "card", "card": {
            "brand": brand, "network": brand, "network_reason_code": null, "case_type": if is_inquiry { "inquiry" } else { "chargeback" },
        }},
    }));
    charge.set(json!({"disputed": true, "dispute": dispute.id}));
    charge.save(books)?;
    books.schedule(&DECIDE, &dispute.id, due);
    if is_inquiry {
        return dispute.save_as(books, "created");
    }
    let description = format!("Chargeback withdrawal for {}", charge.id);
    let withdrawal = Change::at_once(
        books,
        &dispute,
        ("adjustment", "dispute"),
        -dispute.number("amount"),
    );
    let withdrawal = Change {
        fee: FEE,
        description: Some(&description),
        ..withdrawal
    }
    .record(books)
    .await?;
    dispute.put("balance_transactions", vec![withdrawal.show()]);
    dispute.save_as(books, "created")?;
    dispute.emit(books, "funds_withdrawn")
}

async fn close(books: &mut Books, dispute: &mut Object, action: Action) -> Result<()> {
    let status = Status::of(dispute)?.after(action)?;
    dispute.set(json!({"status": status, "is_charge_refundable": status != Status::Lost}));
    books.unschedule(&dispute.id);
    if status == Status::Won {
        let back = Change::at_once(
            books,
            dispute,
            ("adjustment", "dispute_reversal"),
            dispute.number("amount"),
        );
        let back = back.record(books).await?.show();
        dispute.put(
            "balance_transactions",
            [dispute.items("balance_transactions"), &[back]].concat(),
        );
        dispute.emit(books, "funds_reinstated")?;
    }
    dispute.save_as(books, "closed")
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut dispute = Object::named(books, &KIND, input).await?;
    dispute.apply(input, "")?;
    if input.has("evidence") || input.is("submit") {
        let submitted = Status::of(&dispute)?.after(Action::Submit)?;
        dispute.apply(&json!({"evidence_details": {"has_evidence": true}}), "")?;
        if input.at("submit") != false {
            dispute.apply(&json!({"status": submitted, "evidence_details": {"submission_count": 1, "submission_method": "manual"}}), "")?;
            match dispute.text("evidence.uncategorized_text") {
                Some("winning_evidence" | "losing_evidence") => {
                    books.schedule(&DECIDE, &dispute.id, books.now())
                }
                _ => books.unschedule(&dispute.id),
            }
        }
    }
    dispute.save_as(books, "updated")?;
    Ok(dispute)
}

async fn concede(books: &mut Books, input: &Value) -> Result<Object> {
    let mut dispute = Object::named(books, &KIND, input).await?;
    close(books, &mut dispute, Action::Lose).await?;
    Ok(dispute)
}
