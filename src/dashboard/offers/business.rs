//! The form of a business's own settings.

use super::offer::{Input, NAME, Offer, field, offer};

pub const SETTINGS: Offer = offer("Edit", "sandbox_update_business").asking(&[
    NAME.required(),
    field("Approval threshold", "approvalThreshold", Input::Money)
        .hint("None, so no bill waits for approval"),
    field(
        "When a contact's bank account changes, its approved bills need approval again",
        "reapproveOnBankChange",
        Input::Tick,
    ),
    field(
        "The business is verified, and may move money",
        "verified",
        Input::Tick,
    ),
    field("Its payments are locked", "paymentsLocked", Input::Tick),
]);
