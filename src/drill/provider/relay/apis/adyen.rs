//! From Adyen's docs of result codes and errors, and the routes of its Python SDK 16.

use super::table::{Api, OBJECT, Object, Unit, cancels, captures, moves, refunds};

#[rustfmt::skip]
const PAYMENT: &[Object] = &[Object {
    id: "/pspReference", status: Some("/resultCode"),
    moved: "Authorised PartiallyAuthorised Pending Received", refused: "Refused Cancelled Error",
    prepared: "RedirectShopper IdentifyShopper ChallengeShopper PresentToShopper AuthenticationFinished AuthenticationNotRequired",
    ..OBJECT
}];

/// Adyen only says that it has received one. How it ends comes by webhook.
#[rustfmt::skip]
const MODIFICATION: &[Object] = &[Object { id: "/pspReference", status: None, ..OBJECT }];

#[rustfmt::skip]
pub static API: Api = Api {
    name: "Adyen",
    marks: &[("/pspReference", ""), ("/resultCode", "")],
    routes: &[
        moves("/payments", "payment", PAYMENT),
        moves("/payments/details", "payment", PAYMENT),
        captures("/payments/{id}/captures", MODIFICATION),
        refunds("/payments/{id}/refunds", MODIFICATION),
        cancels("/payments/{id}/reversals"),
        cancels("/payments/{id}/cancels"),
        cancels("/cancels"),
        // The classic API.
        moves("/authorise", "payment", PAYMENT),
        moves("/payout", "payout", PAYMENT),
        captures("/capture", MODIFICATION),
        refunds("/refund", MODIFICATION),
        cancels("/cancel"),
        cancels("/cancelOrRefund"),
    ],
    keys: &["idempotency-key"],
    amounts: &[("/amount/value", "/amount/currency"), ("/modificationAmount/value", "/modificationAmount/currency")],
    unit: Unit::Minor { except: &["CLP", "CVE", "IDR", "ISK"] },
    parties: &["/shopperReference"],
    memos: &["/reference"],
    originals: &["/originalReference", "/paymentReference"],
    internal_error: r#"{"status": 500, "errorCode": "903", "message": "The drill made this request fail.", "errorType": "internal"}"#,
    stores_errors: false,
};
