//! What a button can do. Each action is an operation of the catalog, and a form is its arguments.

use self::Then::{GoToList, Reveal, Say, ShowLink, Tell};
use super::confirmations::{self, Change};

/// What follows an action that succeeded.
#[derive(Clone, Copy)]
pub enum Then {
    /// Stay on the page, and say this.
    Say(&'static str),
    /// Stay on the page, and say what this makes of the change.
    Tell(fn(&Change) -> String),
    /// The page's resource is gone.
    GoToList,
    /// Go to the invoice, whose page has its link.
    ShowLink,
    /// Show this member of the answer, which cannot be read again.
    Reveal(&'static str),
}

/// The operations that pages offer.
#[rustfmt::skip]
const OFFERED: &[(&str, Then)] = &[
    ("sandbox_advance_clock", Tell(confirmations::of_advance)),
    ("sandbox_set_clock", Say("The clock is set")),
    ("sandbox_load_fixture", Say("The demo is loaded")),
    ("sandbox_reset", Say("The business is reset")),
    ("sandbox_update_business", Say("The settings are saved")),
    ("sandbox_fork_business", Reveal("token")),
    ("sandbox_create_fault", Say("The fault is armed")),
    ("sandbox_delete_fault", Say("The rule is removed")),
    ("sandbox_clear_faults", Say("Every rule is removed")),
    ("sandbox_release_hold", Say("The request has gone on")),
    ("create_payment", Say("The payment is on its way")),
    ("cancel_payment", Say("The payment is cancelled")),
    ("sandbox_settle_payment", Say("The payment has completed")),
    ("sandbox_fail_payment", Tell(confirmations::of_return)),
    ("sandbox_return_payment", Tell(confirmations::of_return)),
    ("create_payable", Say("The payable is drafted")),
    ("update_payable", Tell(confirmations::of_bill_edit)),
    ("void_payable", Say("The payable is void")),
    ("mark_payable_paid", Say("The payable is marked as paid")),
    ("submit_payable", Tell(confirmations::of_submission)),
    ("sandbox_approve_payable", Say("Approved")),
    ("sandbox_decline_payable", Say("Declined")),
    ("retry_payment", Say("A new payment is on its way")),
    ("create_invoice", Say("The invoice is drafted")),
    ("update_invoice", Say("The invoice is updated")),
    ("send_invoice", Say("The invoice is sent")),
    ("create_payment_link", ShowLink),
    ("sandbox_pay_invoice", Tell(confirmations::of_invoice_payment)),
    ("mark_invoice_paid", Say("The invoice is marked as paid")),
    ("void_invoice", Say("The invoice is void")),
    ("create_contact", Say("The contact is added")),
    ("update_contact", Tell(confirmations::of_contact_edit)),
    ("archive_contact", Say("The contact is archived")),
    ("unarchive_contact", Say("The contact is active")),
    ("create_deposit", Say("The deposit is on its way")),
    ("create_withdrawal", Say("The withdrawal is on its way")),
    ("sandbox_settle_balance_transaction", Say("The transfer has completed")),
    ("sandbox_fail_balance_transaction", Tell(confirmations::of_return)),
    ("sandbox_return_balance_transaction", Tell(confirmations::of_return)),
    ("create_bank_account", Say("The account is linked")),
    ("delete_bank_account", GoToList),
    ("penny_create_account", Say("The account is open")),
    ("penny_update_account", Say("The account is updated")),
    ("penny_transfer", Say("The money is transferred")),
    ("penny_simulate_payment", Say("The payment is recorded")),
    ("penny_update_transaction", Say("The transaction is updated")),
    ("penny_create_card", Say("The card is issued")),
    ("penny_update_card", Say("The card is updated")),
    ("penny_simulate_card", Tell(confirmations::of_purchase)),
    ("stripe_create_payment_intent", Tell(confirmations::of_card_payment)),
    ("stripe_confirm_payment_intent", Tell(confirmations::of_card_payment)),
    ("sandbox_authenticate_intent", Tell(confirmations::of_card_payment)),
    ("sandbox_pay_checkout_session", Tell(confirmations::of_card_payment)),
    ("stripe_capture_payment_intent", Say("The payment is captured")),
    ("stripe_capture_charge", Say("The charge is captured")),
    ("stripe_cancel_payment_intent", Say("The payment is canceled")),
    ("stripe_expire_checkout_session", Say("The session has expired")),
    ("stripe_create_refund", Tell(confirmations::of_refund)),
    ("sandbox_dispute_intent", Say("The buyer has disputed it")),
    ("stripe_update_dispute", Say("The evidence is in, and the dispute is closed")),
    ("stripe_close_dispute", Say("The dispute is conceded")),
    ("stripe_create_customer", Say("The customer is added")),
    ("stripe_update_customer", Say("The customer is updated")),
    ("stripe_create_payout", Say("The payout is on its way")),
    ("stripe_cancel_payout", Say("The payout is canceled")),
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
