//! The buttons of Stripe's objects: what the business can do, and what its buyer can.

use serde_json::Value;

use super::offer::{AMOUNT, EMAIL, Field, Input, NAME, Offer, field, offer, text};
use crate::dashboard::view::json::Members;

const DESCRIPTION: Field = text("Description", "description");
const PART: Field = field("Amount", "amount", Input::Money).hint("All that is left");

const CARD: Field = field(
    "Test card",
    "payment_method",
    Input::OneOf(&[
        ("pm_card_visa", "Succeeds"),
        (
            "pm_card_bypassPending",
            "Succeeds, and is available at once",
        ),
        ("pm_card_authenticationRequired", "Asks for 3-D Secure"),
        ("pm_card_chargeDeclined", "Is declined"),
        (
            "pm_card_chargeDeclinedInsufficientFunds",
            "Has insufficient funds",
        ),
        ("pm_card_createDispute", "Succeeds, and is disputed"),
    ]),
);

const REASON: Field = field(
    "Reason",
    "reason",
    Input::OneOf(&[
        ("requested_by_customer", "Requested by the customer"),
        ("duplicate", "Duplicate"),
        ("fraudulent", "Fraudulent"),
    ]),
);

const REFUND: Offer = offer("Refund", "stripe_create_refund")
    .only_if(|it| it.member("_refundable") == true)
    .asking(&[PART, REASON]);

const OPEN_DISPUTE: Offer = offer("Dispute", "sandbox_dispute_intent")
    .only_if(|it| it.member("_disputable") == true)
    .warning("The buyer's bank takes the money back, with a fee, until you win the dispute.");

const AUTHENTICATE: Offer =
    offer("Pass 3-D Secure", "sandbox_authenticate_intent").when(&["requires_action"]);
const FAIL_AUTHENTICATION: Offer = offer("Fail 3-D Secure", "sandbox_authenticate_intent")
    .when(&["requires_action"])
    .with(r#"{"fail": true}"#)
    .warning("The card is then declined.");

/// Until its buyer has paid, a Checkout Session's intent is the session's alone.
fn is_free(intent: &Value) -> bool {
    intent.member("_session").is_null() || intent.text("status") == "requires_capture"
}

pub const NEW_PAYMENT: &[Offer] = &[offer("New payment", "stripe_create_payment_intent")
    .with(r#"{"currency": "usd", "confirm": true}"#)
    .asking(&[
        field(
            "Customer",
            "customer",
            Input::IdOf(
                "customers",
                |_, _| true,
                "There is none yet, and none is needed.",
            ),
        ),
        AMOUNT,
        DESCRIPTION,
        CARD,
        field(
            "Capture",
            "capture_method",
            Input::OneOf(&[
                ("automatic", "At once"),
                ("manual", "Later: only hold the money"),
            ]),
        ),
    ])];
pub const PAYMENT_INTENT: &[Offer] = &[
    offer("Capture", "stripe_capture_payment_intent").when(&["requires_capture"]),
    offer("Confirm", "stripe_confirm_payment_intent")
        .when(&["requires_confirmation"])
        .only_if(is_free),
    AUTHENTICATE,
    FAIL_AUTHENTICATION,
    offer("Capture part", "stripe_capture_payment_intent")
        .when(&["requires_capture"])
        .asking(&[AMOUNT.named("amount_to_capture")]),
    offer("Try a card", "stripe_confirm_payment_intent")
        .when(&["requires_payment_method"])
        .only_if(is_free)
        .asking(&[CARD]),
    REFUND.id_as("payment_intent"),
    OPEN_DISPUTE,
    offer("Cancel", "stripe_cancel_payment_intent")
        .when(&[
            "requires_payment_method",
            "requires_confirmation",
            "requires_action",
            "requires_capture",
        ])
        .only_if(is_free)
        .warning("It can then never be paid. Money that is held goes back to the card."),
];

pub const CHARGE: &[Offer] = &[
    offer("Capture", "stripe_capture_charge")
        .only_if(|it| it.text("_also") == "uncaptured" && it.member("payment_intent").is_null()),
    REFUND.id_as("charge"),
    OPEN_DISPUTE,
];

pub const CHECKOUT_SESSION: &[Offer] = &[
    offer("Pay as the buyer", "sandbox_pay_checkout_session").when(&["open"]),
    offer("Expire", "stripe_expire_checkout_session")
        .when(&["open"])
        .warning("It can then never be paid."),
];

pub const NEEDS_RESPONSE: &[&str] = &["needs_response", "warning_needs_response"];

pub const DISPUTE: &[Offer] = &[
    offer("Contest and win", "stripe_update_dispute")
        .when(NEEDS_RESPONSE)
        .with(r#"{"evidence": {"uncategorized_text": "winning_evidence"}}"#),
    offer("Concede", "stripe_close_dispute")
        .when(NEEDS_RESPONSE)
        .warning("The buyer keeps the money."),
];

pub const SETUP_INTENT: &[Offer] = &[AUTHENTICATE, FAIL_AUTHENTICATION];

pub const NEW_CUSTOMER: &[Offer] =
    &[offer("New customer", "stripe_create_customer").asking(&[NAME, EMAIL, DESCRIPTION])];
pub const CUSTOMER: &[Offer] = &[offer("Edit", "stripe_update_customer")
    .only_if(|it| it.member("deleted").is_null())
    .asking(&[NAME, EMAIL, DESCRIPTION])];

pub const NEW_PAYOUT: &[Offer] = &[offer("New payout", "stripe_create_payout")
    .with(r#"{"currency": "usd"}"#)
    .asking(&[AMOUNT, DESCRIPTION])];
pub const PAYOUT: &[Offer] = &[offer("Cancel", "stripe_cancel_payout").when(&["pending"])];
