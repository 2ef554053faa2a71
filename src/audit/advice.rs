//! The fixes that both the audit and the drill give.

pub const AFTER_STILL_RUNNING: &str = "This 409 means that the first attempt has not finished, \
    not that it failed. Wait, then retry with the same key.";

pub const AFTER_UNCONFIRMED: &str = "After payment_unconfirmed the money may have moved. Look for \
    it in GET /v1/payments or GET /v1/balance/transactions, and use a new key only if it stays \
    absent.";

pub const AFTER_AN_EMPTY_LIST: &str = "An empty list is no proof: a payment can show late, and a \
    request that timed out can still arrive. Retry with the same key until you get an answer. \
    Only after payment_unconfirmed, keep looking through every page for longer than the provider \
    can lag, and take a new key if it never shows.";
