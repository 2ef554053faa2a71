//! From the routes and errors of GoCardless's Python SDK 3, and the types of its Node SDK.

use super::table::{Api, OBJECT, Object, Unit, cancels, moves, refunds};

#[rustfmt::skip]
const PAYMENT: &[Object] = &[Object {
    at: "/payments", moved: "pending_customer_approval pending_submission submitted confirmed paid_out",
    refused: "cancelled customer_approval_denied failed charged_back", ..OBJECT
}];
#[rustfmt::skip]
const REFUND: &[Object] = &[Object { at: "/refunds", moved: "created pending_submission submitted paid", refused: "cancelled bounced funds_returned", ..OBJECT }];

#[rustfmt::skip]
pub static API: Api = Api {
    name: "GoCardless",
    marks: &[("/payments/id", ""), ("/refunds/id", "")],
    routes: &[
        moves("/payments", "payment", PAYMENT),
        cancels("/payments/{id}/actions/cancel"),
        refunds("/refunds", REFUND),
    ],
    keys: &["idempotency-key"],
    amounts: &[("/amount", "/currency")],
    unit: Unit::Minor { except: &[] },
    parties: &["/links/mandate"],
    memos: &["/reference", "/description"],
    originals: &["/links/payment"],
    internal_error: r#"{"error": {"type": "gocardless", "code": 500, "message": "The drill made this request fail.", "request_id": "drill",
        "errors": [{"reason": "internal_server_error", "message": "The drill made this request fail."}]}}"#,
    stores_errors: false,
};
