//! The buttons of Penny's resources.

use serde_json::Value;

use super::offer::{Field, Input, NAME, Offer, field, offer, text};
use crate::dashboard::view::json::Members;

const DECIMAL: Field = field("Amount", "amount", Input::Text("100.00")).required();
const HOLDER: Field = text("Holder", "cardholder_name").required();
const SPEND_LIMIT: Field = text("Spend limit", "spend_limit").hint("None");

fn can_receive_from(to: &Value, from: &Value) -> bool {
    to.text("currency") == from.text("currency") && to.text("account_id") != from.text("account_id")
}

pub const NEW_ACCOUNT: &[Offer] = &[offer("New account", "penny_create_account").asking(&[
    NAME.required(),
    field("Currency", "currency", Input::Text("USD")).required(),
])];
pub const ACCOUNT: &[Offer] = &[
    offer("Transfer", "penny_transfer")
        .id_as("from_account_id")
        .carrying("currency")
        .asking(&[
            field(
                "To",
                "to_account_id",
                Input::IdOf(
                    "accounts",
                    can_receive_from,
                    "No other account has this currency.",
                ),
            )
            .required(),
            DECIMAL,
        ]),
    offer("Simulate a payment", "penny_simulate_payment").asking(&[
        field(
            "Direction",
            "direction",
            Input::OneOf(&[("credit", "Money in"), ("debit", "Money out")]),
        ),
        DECIMAL,
    ]),
    offer("Edit", "penny_update_account").asking(&[NAME.required()]),
];

pub const TRANSACTION: &[Offer] = &[
    offer("Settle", "penny_update_transaction")
        .when(&["pending"])
        .with(r#"{"status": "settled"}"#),
    offer("Reverse", "penny_update_transaction")
        .when(&["pending"])
        .with(r#"{"status": "reversed"}"#),
    offer("Refund", "penny_update_transaction")
        .when(&["settled"])
        .only_if(|it| ["card", "payment"].contains(&it.text("type")))
        .with(r#"{"status": "refunded"}"#),
];

const OPEN: &[&str] = &["active", "frozen"];

pub const NEW_CARD: &[Offer] = &[offer("New card", "penny_create_card").asking(&[
    field(
        "Account",
        "account_id",
        Input::IdOf("accounts", |_, _| true, "There is no account."),
    )
    .required(),
    HOLDER,
    SPEND_LIMIT,
])];
pub const CARD: &[Offer] = &[
    offer("Freeze card", "penny_update_card")
        .when(&["active"])
        .with(r#"{"status": "frozen"}"#),
    offer("Unfreeze card", "penny_update_card")
        .when(&["frozen"])
        .with(r#"{"status": "active"}"#),
    offer("Simulate a purchase", "penny_simulate_card")
        .asking(&[text("Merchant", "merchant_name"), DECIMAL]),
    offer("Edit", "penny_update_card")
        .when(OPEN)
        .asking(&[HOLDER, SPEND_LIMIT]),
    offer("Close", "penny_update_card")
        .when(OPEN)
        .with(r#"{"status": "closed"}"#)
        .warning("A closed card never reopens."),
];
