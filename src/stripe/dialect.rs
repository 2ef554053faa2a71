//! Where Stripe differs from other APIs.

use std::time::Duration;

use super::conventions::{access, form, links};
use super::prelude::*;
use super::{buyer, events};
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::{Policy, Scope};
use crate::operation::MoneyFields;
use crate::operation::dialect::{
    Advice, Buyers, Crowd, Dialect, Lists, Mishap, MissingRoutes, Movements, Wire,
};
use crate::primitives::error::Code;

#[rustfmt::skip]
pub static DIALECT: Dialect = Dialect {
    name: "stripe",
    title: "Stripe",
    register: super::register,
    open: |_, _| Box::pin(async { Ok(()) }),
    token_prefixes: access::KEY_PREFIXES,
    variables: |token, secret| {
        let publishable = access::publishable_key_of(token);
        let keys = [
            ("STRIPE_SECRET_KEY", token),
            ("STRIPE_WEBHOOK_SECRET", secret),
        ];
        let keys = keys
            .map(|(name, value)| (name, value.to_owned()))
            .into_iter();
        keys.chain(publishable.map(|it| ("STRIPE_PUBLISHABLE_KEY", it)))
            .collect()
    },
    path_prefixes: &["/v1/checkout", "/v1"],
    link_rewrites: links::rewrites,
    wire: Wire {
        body_format: "form data",
        media_type: "application/x-www-form-urlencoded",
        read_body: form::read,
        write_body: |fields| Ok(form::write(fields).into()),
        has_form_queries: true,
        masked_words: &["cvc", "secret", "accountnumber", "idnumber"],
        masks: access::is_private,
        read_token: access::read_token,
        admit: access::admit,
        missing_routes: Some(MissingRoutes { hiding: &["/v1/invoices"], refusal: errors::no_route }),
        request_id_prefix: Some("req_"),
        echoes_key: true,
        other_headers,
        errors: errors::SHAPE,
        ..Wire::OURS
    },
    keys: Policy {
        longest_key: 255,
        scope: Scope::Business { stored_as: "stripe" },
        mismatch: Code::IdempotencyMismatch,
        stores_failure: |error| error.code != Code::ValidationError,
        failure_frees_key: true,
        retention: Some(Duration::from_hours(24)),
        unconfirmed: None,
        about_key: "The same for every retry of one action. Scoped to the business, and kept for 24 hours.",
    },
    webhooks: events::FORMAT,
    lists: Lists {
        cursor: "starting_after",
        next_cursor: |page| page.items("data").last().filter(|_| page.is("has_more"))?.text("id"),
        id_field: |_| "id".to_owned(),
    },
    movements: Movements {
        shown_in: &["/v1/payment_intents", "/v1/charges", "/v1/refunds", "/v1/payouts", "/v1/balance_transactions", "/v1/events"],
        read_amount: |amount, body| {
            let minor_units = amount.as_i64().or_else(|| amount.as_str()?.parse().ok())?;
            Some((minor_units, money::currency(body.text("currency")?)?))
        },
        memo_fields: &["description"],
        reference_field: "metadata",
        name_fields: &["name", "email"],
        declined: &["requires_payment_method", "requires_confirmation", "requires_action", "failed"],
        undone: &["canceled"],
        completed: &[],
        default_party: |_| Box::pin(async { Ok(None) }),
        other_side: None,
        buyers: Some(Buyers {
            checkouts: "/v1/checkout/sessions",
            money: MoneyFields {
                noun: "payment",
                parties: &["customer"],
                amount: "amount_total",
                once_for: None,
                in_parts: false,
                only_if: None,
                completes: false,
            },
            payment_field: "payment_intent",
            return_address: buyer::return_address,
            paid_events: &["checkout.session.completed", "payment_intent.succeeded"],
            control: buyers_control,
        }),
        mishaps: &[Mishap {
            is_return: true,
            meaning: "is disputed later",
            id_prefixes: &["pi_", "ch_"],
            control: "/_sandbox/intents/{id}/dispute",
            // A payment's own events leave with its answer, long before any dispute.
            earlier_event: None,
            events: &["charge.dispute.created", "charge.dispute.funds_withdrawn"],
        }],
        crowd,
    },
    advice: Advice {
        missing_key: "Send an idempotency key that is made from the order, and the same one on \
            each retry. The key that an SDK makes by itself covers only that SDK's own retries, \
            and metadata stops no duplicate.",
        expired_key: "Stripe may forget a key after 24 hours. Store the PaymentIntent's id before \
            you confirm it, and from then on retrieve it instead of creating another.",
        beyond_a_key: Some(
            "Stripe may forget a key after 24 hours, so a key from the order is only half of a \
             fix. Also store the id of the PaymentIntent or the Checkout Session before it can be \
             paid, and from then on use that one.",
        ),
        unresolved: "A timeout, a 5xx or a 409 means neither success nor failure. Retry with the \
            same key. A 500 that is replayed stays unknown: retrieve the PaymentIntent, or wait \
            for its webhook.",
        after_unconfirmed: "After a 500 the money may have moved, and the key only replays the \
            500. Retrieve the PaymentIntent, or wait for its webhook, before you use a new key.",
        after_empty_list: "An empty list is no proof: search lags behind writes, and a request \
            that timed out can still arrive. Retry with the same key, or create the PaymentIntent \
            first, store its id, and confirm that one.",
        forged_webhook: "Pass the raw body and the Stripe-Signature header to the SDK's \
            constructEvent before acting, and answer 400 if it throws.",
        early_webhook: "Put your order's id into the metadata, and find the order by that. Or \
            answer such an event with an error, so that it comes again. Let the API's answer undo \
            no event.",
        late_webhook: "Webhooks come in any order. Retrieve the object when one comes, or let no \
            event take an order back to an earlier state.",
        missing_content_type: "Send `Content-Type: application/x-www-form-urlencoded`. This \
            server does without it, and Stripe may not.",
        look_up_tools: "stripe_list_payment_intents or stripe_list_charges",
    },
};

/// A failure that no key stores says nothing of retries, so an SDK goes by its status.
fn other_headers(answer: &Answer) -> Vec<(&'static str, &'static str)> {
    let mut headers = vec![("Stripe-Version", events::API_VERSION)];
    let is_stored = answer.is_final || answer.replayed;
    headers.extend(match answer.status {
        401 => Some(("WWW-Authenticate", "Bearer")),
        409 => Some(("Stripe-Should-Retry", "true")),
        429 => None,
        400..=499 => Some(("Stripe-Should-Retry", "false")),
        _ => is_stored.then_some(("Stripe-Should-Retry", "false")),
    });
    headers
}

fn buyers_control(resource: &Value) -> Option<String> {
    let id = resource.text("id")?;
    match (resource.text("object")?, resource.text("status")?) {
        ("checkout.session", "open") => Some(format!("/_sandbox/checkout-sessions/{id}/pay")),
        ("payment_intent", "requires_action") => {
            Some(format!("/_sandbox/intents/{id}/authenticate"))
        }
        _ => None,
    }
}

/// Payments of the smallest amount, by the same customer.
fn crowd(_: &'static str, fields: &Map<String, Value>, _: usize) -> Crowd {
    let payment = json!({
        "amount": 50, "currency": "usd", "customer": fields.get("customer"),
        "payment_method": "pm_card_visa", "confirm": true,
    });
    Crowd {
        funding: None,
        writes: vec![("/v1/payment_intents", payment)],
    }
}
