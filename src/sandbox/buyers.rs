//! What a buyer would do on one of Stripe's pages, done with no browser.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::books::Books;
use crate::operation::Method::Post;
use crate::operation::Operation;
use crate::primitives::error::{Code, Result};
use crate::stripe::buyer::{self, Form, Step};

pub const PAY: &str = "sandbox_pay_checkout_session";
pub const AUTHENTICATE: &str = "sandbox_authenticate_intent";

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new(PAY, Post, "/_sandbox/checkout-sessions/{id}/pay", pay)
            .about("Pay an open Checkout Session as its buyer. It answers after the first attempts at its webhooks.")
            .refuses(&[Code::CardDeclined, Code::InvalidState])
            .awaiting_webhooks(),
        Operation::new(AUTHENTICATE, Post, "/_sandbox/intents/{id}/authenticate", authenticate)
            .about("Answer the 3-D Secure challenge of a PaymentIntent or a SetupIntent that `requires_action`.")
            .refuses(&[Code::InvalidState])
            .awaiting_webhooks(),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Purchase {
    id: String,
    /// A test card's number, or its name. The default is `pm_card_visa`.
    card: Option<String>,
    /// The default is the session's, or else buyer@example.com.
    email: Option<String>,
    name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Challenge {
    id: String,
    /// Whether the buyer fails it.
    fail: Option<bool>,
}

async fn pay(books: &mut Books, input: Purchase) -> Result<Step> {
    let form = Form {
        card: input.card.as_deref().unwrap_or("pm_card_visa"),
        email: input.email.as_deref(),
        name: input.name.as_deref(),
    };
    buyer::pay(books, &input.id, form).await
}

async fn authenticate(books: &mut Books, input: Challenge) -> Result<Step> {
    buyer::authenticate(books, &input.id, input.fail != Some(true)).await
}
