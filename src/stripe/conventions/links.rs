//! The addresses of the pages to which a buyer is sent. They name the business, since a buyer has no token.

use crate::engine::books::Books;
use crate::engine::business::BusinessId;
use crate::engine::lifecycle::fork::Rewrite;

/// `secret` is a Checkout Session's id, or an intent's client secret.
pub fn page(books: &Books, secret: &str) -> String {
    format!("{}/checkout/{}/{secret}", books.url(), books.id)
}

pub fn rewrites(original: BusinessId, copy: BusinessId) -> Vec<Rewrite> {
    let rewrite = |table| Rewrite {
        table,
        column: "document",
        from: format!("/checkout/{original}/"),
        to: format!("/checkout/{copy}/"),
    };
    Vec::from(["stripe_objects", "events", "idempotency_keys"].map(rewrite))
}
