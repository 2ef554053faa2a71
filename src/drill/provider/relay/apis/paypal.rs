//! From PayPal's server SDK 2 for Python, and its reference for payouts.

use super::table::{Api, OBJECT, Object, Unit, cancels, captures, moves, refunds};

#[rustfmt::skip]
const CAPTURE: Object = Object { moved: "COMPLETED PENDING PARTIALLY_REFUNDED", refused: "DECLINED FAILED REFUNDED", ..OBJECT };

/// An order is `COMPLETED` even if its capture was declined.
#[rustfmt::skip]
const ORDER: &[Object] = &[
    Object { at: "/purchase_units/0/payments/captures/0", ..CAPTURE },
    Object { at: "/purchase_units/0/payments/authorizations/0", moved: "CREATED PENDING CAPTURED PARTIALLY_CAPTURED", refused: "DENIED VOIDED", ..OBJECT },
    Object { moved: "COMPLETED", prepared: "CREATED SAVED APPROVED PAYER_ACTION_REQUIRED", refused: "VOIDED", ..OBJECT },
];
#[rustfmt::skip]
const REFUND: &[Object] = &[Object { moved: "COMPLETED PENDING", refused: "CANCELLED FAILED", ..OBJECT }];
#[rustfmt::skip]
const PAYOUTS: &[Object] = &[Object {
    at: "/batch_header", id: "/payout_batch_id", status: Some("/batch_status"), moved: "PENDING PROCESSING SUCCESS", refused: "DENIED CANCELED", ..OBJECT
}];

#[rustfmt::skip]
pub static API: Api = Api {
    name: "PayPal",
    marks: &[("/id", ""), ("/batch_header/payout_batch_id", "")],
    routes: &[
        moves("/v2/checkout/orders", "payment", ORDER).only_if("/payment_source/card"),
        moves("/v2/checkout/orders/{id}/capture", "payment", ORDER),
        moves("/v2/checkout/orders/{id}/authorize", "payment", ORDER),
        captures("/v2/payments/authorizations/{id}/capture", &[CAPTURE]),
        cancels("/v2/payments/authorizations/{id}/void"),
        refunds("/v2/payments/captures/{id}/refund", REFUND),
        moves("/v1/payments/payouts", "payout", PAYOUTS),
    ],
    keys: &["paypal-request-id", "/sender_batch_header/sender_batch_id"],
    amounts: &[("/amount/value", "/amount/currency_code"), ("/purchase_units/0/amount/value", "/purchase_units/0/amount/currency_code")],
    unit: Unit::Major,
    parties: &["/items/0/receiver"],
    memos: &["/purchase_units/0/description", "/purchase_units/0/reference_id"],
    originals: &[],
    internal_error: r#"{"name": "INTERNAL_SERVER_ERROR", "message": "The drill made this request fail.", "debug_id": "drill"}"#,
    stores_errors: false,
};
