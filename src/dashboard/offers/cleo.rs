//! The buttons of Cleo's resources.

use serde_json::Value;

use super::offer::{AMOUNT, EMAIL, Field, Input, NAME, Offer, field, offer, text};
use crate::dashboard::view::json::Members;

const MEMO: Field = text("Memo", "memo");
const EXTERNAL_ID: Field = text("External id", "externalId");
const DUE: Field = field("Due", "dueDate", Input::Date);
const LINES: Field = field("Line items", "lineItems", Input::Lines);
const INVOICE_NUMBER: Field = text("Invoice number", "invoiceNumber");
const ROUTING: Field = field(
    "Routing number",
    "bankAccount.routingNumber",
    Input::Text("110000000"),
);
const NUMBER: Field = field(
    "Account number",
    "bankAccount.accountNumber",
    Input::Text("000123456789"),
);

const CONTACT_ID: Field = field(
    "Contact",
    "contactId",
    Input::IdOf(
        "contacts",
        |it, _| is_active(it),
        "Every contact is archived. Add one under Contacts.",
    ),
)
.required();

const PAYEE: Field = Field {
    input: Input::IdOf(
        "contacts",
        |it, _| is_active(it) && it.member("bankAccount").is_object(),
        "No active contact has a bank account. Give one to a contact under Contacts.",
    ),
    ..CONTACT_ID
};

fn is_active(contact: &Value) -> bool {
    contact.text("status") == "active"
}

pub const ON_ITS_WAY: &[&str] = &["scheduled", "pending", "processing"];

pub const NEW_PAYMENT: &[Offer] =
    &[offer("New payment", "create_payment").asking(&[PAYEE, AMOUNT, MEMO])];
pub const PAYMENT: &[Offer] = &[
    offer("Settle", "sandbox_settle_payment").when(ON_ITS_WAY),
    offer("Fail", "sandbox_fail_payment").when(ON_ITS_WAY),
    offer("Cancel", "cancel_payment").when(&["scheduled", "pending"]),
    offer("Return", "sandbox_return_payment").when(&["completed"]),
];

const UNPAID: &[&str] = &[
    "draft",
    "pending_approval",
    "approved",
    "declined",
    "payment_failed",
];

/// Whether the bill's contact is active, and has a bank account.
fn can_be_paid(bill: &Value) -> bool {
    bill.member("_unpayable").is_null()
}

pub const NEW_PAYABLE: &[Offer] = &[offer("New payable", "create_payable").asking(&[
    CONTACT_ID,
    AMOUNT,
    DUE,
    INVOICE_NUMBER,
    MEMO,
])];
pub const PAYABLE: &[Offer] = &[
    offer("Submit", "submit_payable").when(&["draft", "declined"]),
    offer("Approve", "sandbox_approve_payable").when(&["pending_approval"]),
    offer("Decline", "sandbox_decline_payable").when(&["pending_approval"]),
    offer("Pay", "create_payment")
        .when(&["approved"])
        .only_if(can_be_paid)
        .id_as("payableId"),
    offer("Retry", "retry_payment")
        .when(&["payment_failed"])
        .only_if(can_be_paid),
    offer("Edit", "update_payable").when(UNPAID).asking(&[
        CONTACT_ID,
        AMOUNT,
        LINES,
        DUE,
        INVOICE_NUMBER,
        MEMO,
        EXTERNAL_ID,
    ]),
    offer("Void", "void_payable")
        .when(UNPAID)
        .warning("It can then never be paid."),
];

/// A field of the form alone, which no operation takes.
pub const SEND_NOW: Field = field(
    "Send it now, and show its payment link",
    "sendNow",
    Input::Tick,
);

pub const NEW_INVOICE: &[Offer] =
    &[offer("New invoice", "create_invoice").asking(&[CONTACT_ID, LINES, DUE, MEMO, SEND_NOW])];
pub const INVOICE: &[Offer] = &[
    offer("Send", "send_invoice").when(&["draft"]),
    offer("Receive", "sandbox_pay_invoice").when(&["sent"]),
    offer("Payment link", "create_payment_link").when(&["sent"]),
    offer("Edit", "update_invoice").when(&["draft"]).asking(&[
        CONTACT_ID,
        LINES,
        DUE,
        MEMO,
        EXTERNAL_ID,
    ]),
    offer("Mark paid", "mark_invoice_paid")
        .when(&["sent"])
        .warning("It was paid elsewhere, so no money moves."),
    offer("Void", "void_invoice")
        .when(&["draft", "sent"])
        .warning("It can then never be paid."),
];

pub const NEW_CONTACT: &[Offer] =
    &[offer("New contact", "create_contact").asking(&[NAME.required(), EMAIL, ROUTING, NUMBER])];
pub const CONTACT: &[Offer] = &[
    offer("Archive", "archive_contact").when(&["active"]),
    offer("Unarchive", "unarchive_contact").when(&["archived"]),
    offer("Edit", "update_contact").asking(&[NAME.required(), EMAIL, EXTERNAL_ID]),
    offer("Change bank account", "update_contact").asking(&[ROUTING.required(), NUMBER.required()]),
];

/// A payment's line in the statement follows the payment.
fn has_no_source(line: &Value) -> bool {
    line.member("sourceId").is_null()
}

pub const NEW_TRANSFER: &[Offer] = &[
    offer("Deposit", "create_deposit").asking(&[AMOUNT, MEMO]),
    offer("Withdraw", "create_withdrawal").asking(&[AMOUNT, MEMO]),
];
pub const TRANSFER: &[Offer] = &[
    offer("Settle", "sandbox_settle_balance_transaction")
        .when(&["pending"])
        .only_if(has_no_source),
    offer("Fail", "sandbox_fail_balance_transaction")
        .when(&["pending"])
        .only_if(has_no_source),
];

pub const NEW_BANK_ACCOUNT: &[Offer] =
    &[offer("Link an account", "create_bank_account").asking(&[
        NAME,
        ROUTING.named("routingNumber").required(),
        NUMBER.named("accountNumber").required(),
    ])];
pub const BANK_ACCOUNT: &[Offer] =
    &[offer("Unlink", "delete_bank_account").warning("Money that is on its way still arrives.")];
