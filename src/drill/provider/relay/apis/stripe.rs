//! From Stripe's API reference, and the types of its Python SDK 17.

use super::table::{Api, OBJECT, Object, Unit, cancels, captures, moves, refunds};

#[rustfmt::skip]
const INTENT: &[Object] = &[Object {
    moved: "succeeded processing requires_capture", prepared: "requires_payment_method requires_confirmation",
    waiting: "requires_action", refused: "canceled", ..OBJECT
}];
/// An intent can be captured in parts.
#[rustfmt::skip]
const CAPTURE: &[Object] = &[Object { version: Some("/amount_received"), moved: "succeeded processing requires_capture", ..OBJECT }];
#[rustfmt::skip]
const CHECKOUT: &[Object] = &[Object { status: Some("/payment_status"), moved: "paid", waiting: "unpaid", prepared: "no_payment_required", ..OBJECT }];
#[rustfmt::skip]
const CHARGE: &[Object] = &[Object { moved: "succeeded pending", refused: "failed", ..OBJECT }];
#[rustfmt::skip]
const REFUND: &[Object] = &[Object { moved: "succeeded pending requires_action", refused: "failed canceled", ..OBJECT }];
#[rustfmt::skip]
const PAYOUT: &[Object] = &[Object { moved: "paid pending in_transit", refused: "failed canceled", ..OBJECT }];
#[rustfmt::skip]
const TRANSFER: &[Object] = &[Object { status: None, ..OBJECT }];

#[rustfmt::skip]
pub static API: Api = Api {
    name: "Stripe",
    marks: &[("/id", "pi_"), ("/id", "cs_"), ("/id", "ch_"), ("/id", "re_"), ("/id", "po_"), ("/id", "tr_"), ("/object", "payment_intent")],
    routes: &[
        moves("/v1/payment_intents", "payment", INTENT).only_if("/confirm"),
        moves("/v1/payment_intents/{id}/confirm", "payment", INTENT),
        captures("/v1/payment_intents/{id}/capture", CAPTURE),
        cancels("/v1/payment_intents/{id}/cancel"),
        moves("/v1/checkout/sessions", "payment", CHECKOUT).only_if("/confirm"),
        moves("/v1/charges", "payment", CHARGE),
        captures("/v1/charges/{id}/capture", CHARGE),
        refunds("/v1/charges/{id}/refunds", REFUND),
        refunds("/v1/refunds", REFUND),
        moves("/v1/payouts", "payout", PAYOUT),
        cancels("/v1/payouts/{id}/cancel"),
        moves("/v1/transfers", "transfer", TRANSFER),
        refunds("/v1/transfers/{id}/reversals", TRANSFER),
    ],
    keys: &["idempotency-key"],
    amounts: &[("/amount", "/currency"), ("/amount_total", "/currency")],
    unit: Unit::Minor { except: &["ISK", "MGA", "UGX"] },
    parties: &["/customer", "/destination"],
    memos: &["/description"],
    originals: &["/payment_intent", "/charge"],
    internal_error: r#"{"error": {"type": "api_error", "message": "The drill made this request fail."}}"#,
    stores_errors: true,
};
