//! From the types of Square's Python SDK 46.

use super::table::{Api, OBJECT, Object, Unit, cancels, captures, moves, refunds};

#[rustfmt::skip]
const PAYMENT: &[Object] = &[Object { at: "/payment", moved: "APPROVED PENDING COMPLETED", refused: "CANCELED FAILED", ..OBJECT }];
#[rustfmt::skip]
const REFUND: &[Object] = &[Object { at: "/refund", moved: "PENDING COMPLETED", refused: "REJECTED FAILED", ..OBJECT }];

#[rustfmt::skip]
pub static API: Api = Api {
    name: "Square",
    marks: &[("/payment/id", ""), ("/refund/id", "")],
    routes: &[
        moves("/v2/payments", "payment", PAYMENT),
        captures("/v2/payments/{id}/complete", PAYMENT),
        cancels("/v2/payments/{id}/cancel"),
        cancels("/v2/payments/cancel"),
        refunds("/v2/refunds", REFUND),
    ],
    keys: &["/idempotency_key"],
    amounts: &[("/amount_money/amount", "/amount_money/currency")],
    unit: Unit::Minor { except: &[] },
    parties: &["/customer_id"],
    memos: &["/reference_id", "/note"],
    // A payment whose answer was lost can be cancelled by its key.
    originals: &["/payment_id", "/idempotency_key"],
    internal_error: r#"{"errors": [{"category": "API_ERROR", "code": "INTERNAL_SERVER_ERROR", "detail": "The drill made this request fail."}]}"#,
    stores_errors: false,
};
