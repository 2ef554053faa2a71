//! The fixes whose words depend on the API. The audit, the drill and MCP give them.

use super::Dialect;

pub struct Advice {
    pub missing_key: &'static str,
    pub expired_key: &'static str,
    /// For any client that paid twice, where a good key is not all that it needs.
    pub beyond_a_key: Option<&'static str>,
    /// For a client that was left unsure, and did nothing about it.
    pub unresolved: &'static str,
    /// For one that took a new key straight after `payment_unconfirmed`.
    pub after_unconfirmed: &'static str,
    /// For one that took a new key because a list did not show its payment.
    pub after_empty_list: &'static str,
    pub forged_webhook: &'static str,
    /// For a handler that misses an event which comes before the API's answer.
    pub early_webhook: &'static str,
    /// For one that lets an older event overwrite a newer one.
    pub late_webhook: &'static str,
    pub missing_content_type: &'static str,
    /// The MCP tools that show a movement, to follow "look with".
    pub look_up_tools: &'static str,
}

impl Advice {
    /// For an API of which we know nothing more. A dialect overrides what it can say better.
    pub const GENERAL: Self = Self {
        missing_key: "Send an Idempotency-Key header, such as a UUID, with every money movement, \
            and the same one on each retry. A client_reference or a memo stops no duplicate.",
        expired_key: "The provider forgets a key in time. From then on, look the movement up \
            instead of retrying it.",
        beyond_a_key: None,
        unresolved: "A timeout, a 5xx or a 409 means neither success nor failure. Retry with the \
            same key until you get an answer, and look it up if the same error only comes again.",
        after_unconfirmed: "After payment_unconfirmed the money may have moved. Look for it in \
            the provider's lists, and use a new key only if it stays absent.",
        after_empty_list: "An empty list is no proof: a payment can show late, and a request that \
            timed out can still arrive. Retry with the same key until you get an answer. Only \
            after payment_unconfirmed, keep looking through every page for longer than the \
            provider can lag, and take a new key if it never shows.",
        forged_webhook: "Check the webhook-signature header against the endpoint's secret before \
            acting, with any Standard Webhooks library, and answer 400 if it is wrong.",
        early_webhook: "Put your order's id into the payment, such as in externalId, and find the \
            order by that. Or answer such an event with an error, so that it comes again. Let the \
            API's answer undo no event.",
        late_webhook: "Webhooks come in any order. Keep each payment's version, and ignore an \
            event with a lower one.",
        missing_content_type: "Send `Content-Type: application/json`. This server does without \
            it, and a real one may not.",
        look_up_tools: "the tools that list",
    };

    pub fn of(dialect: Option<&'static Dialect>) -> &'static Self {
        dialect.map_or(&Self::GENERAL, |it| &it.advice)
    }
}
