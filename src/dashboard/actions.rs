//! What a button can do. Each action is an operation of the catalog, and a form is its arguments.

use self::Then::{GoToList, OpenLink, Reveal, Say};

/// What follows an action that succeeded.
#[derive(Clone, Copy)]
pub enum Then {
    /// Stay on the page, and say this.
    Say(&'static str),
    /// The page's resource is gone.
    GoToList,
    OpenLink,
    /// Show this member of the answer, which cannot be read again.
    Reveal(&'static str),
}

/// The operations that pages offer.
#[rustfmt::skip]
const OFFERED: &[(&str, Then)] = &[
    ("sandbox_advance_clock", Say("The clock has moved on")),
    ("sandbox_set_clock", Say("The clock is set")),
    ("sandbox_load_fixture", Say("The demo is loaded")),
    ("sandbox_reset", Say("The business is reset")),
    ("sandbox_fork_business", Reveal("token")),
    ("sandbox_create_fault", Say("The fault is armed")),
    ("sandbox_delete_fault", Say("The rule is removed")),
    ("sandbox_clear_faults", Say("Every rule is removed")),
    ("sandbox_release_hold", Say("The request has gone on")),
    ("create_payment", Say("The payment is on its way")),
    ("cancel_payment", Say("The payment is cancelled")),
    ("sandbox_settle_payment", Say("The payment has completed")),
    ("sandbox_fail_payment", Say("The payment has failed")),
    ("sandbox_return_payment", Say("The payment has been returned")),
    ("create_payable", Say("The payable is drafted")),
    ("update_payable", Say("The payable is updated")),
    ("void_payable", Say("The payable is void")),
    ("submit_payable", Say("The payable is submitted")),
    ("sandbox_approve_payable", Say("Approved")),
    ("sandbox_decline_payable", Say("Declined")),
    ("retry_payment", Say("A new payment is on its way")),
    ("create_invoice", Say("The invoice is drafted")),
    ("update_invoice", Say("The invoice is updated")),
    ("send_invoice", Say("The invoice is sent")),
    ("create_payment_link", OpenLink),
    ("sandbox_pay_invoice", Say("The invoice is paid")),
    ("mark_invoice_paid", Say("The invoice is marked as paid")),
    ("void_invoice", Say("The invoice is void")),
    ("create_contact", Say("The contact is added")),
    ("update_contact", Say("The contact is updated")),
    ("archive_contact", Say("The contact is archived")),
    ("unarchive_contact", Say("The contact is active")),
    ("create_deposit", Say("The deposit is on its way")),
    ("create_withdrawal", Say("The withdrawal is on its way")),
    ("sandbox_settle_balance_transaction", Say("The transfer has completed")),
    ("sandbox_fail_balance_transaction", Say("The transfer has failed")),
    ("create_bank_account", Say("The account is linked")),
    ("delete_bank_account", GoToList),
    ("penny_create_account", Say("The account is open")),
    ("penny_update_account", Say("The account is updated")),
    ("penny_transfer", Say("The money is transferred")),
    ("penny_simulate_payment", Say("The payment is recorded")),
    ("penny_update_transaction", Say("The transaction is updated")),
    ("penny_create_card", Say("The card is issued")),
    ("penny_update_card", Say("The card is updated")),
    ("penny_simulate_card", Say("The purchase is recorded")),
    ("redeliver_webhook", Say("Another attempt is queued")),
    ("create_webhook_endpoint", Reveal("secret")),
    ("update_webhook_endpoint", Say("The endpoint is updated")),
    ("rotate_webhook_secret", Reveal("secret")),
    ("delete_webhook_endpoint", GoToList),
];

pub fn then(operation: &str) -> Option<Then> {
    let offered = OFFERED.iter().find(|(name, _)| *name == operation);
    offered.map(|&(_, then)| then)
}
