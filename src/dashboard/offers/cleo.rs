//! The buttons of Cleo's resources.

use serde_json::Value;

use super::offer::{AMOUNT, EMAIL, Field, Input, NAME, Offer, field, offer, text};
use crate::dashboard::view::json::Members;

const MEMO: Field = text("Memo", "memo");
const EXTERNAL_ID: Field = text("External id", "externalId");
const DUE: Field = field("Due", "dueDate", Input::Date);
const LINES: Field = field("Line items", "lineItems", Input::Lines);
const REFERENCE: Field = text("Reference", "reference").hint("Your own number, such as INV-2040");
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

/// Why money that was sent comes back, and why money that was received is taken back.
const CODE_OF_A_CREDIT: Field = field(
    "Code",
    "returnCode",
    Input::ReturnCode(&["R23", "R02", "R03", "R04", "R06", "R16", "R24"]),
);
const CODE_OF_A_DEBIT: Field = field(
    "Code",
    "returnCode",
    Input::ReturnCode(&["R10", "R01", "R02", "R07", "R08", "R09", "R16"]),
);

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
    offer("Return with a code", "sandbox_return_payment")
        .when(&["completed"])
        .asking(&[CODE_OF_A_CREDIT]),
];

const UNPAID: &[&str] = &[
    "draft",
    "pending_approval",
    "approved",
    "declined",
    "payment_failed",
];

const PAID_ELSEWHERE: &str = "What remains was paid elsewhere, so no money moves.";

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
    offer("Pay part", "create_payment")
        .when(&["approved", "payment_failed"])
        .only_if(can_be_paid)
        .id_as("payableId")
        .asking(&[AMOUNT]),
    offer("Mark paid", "mark_payable_paid")
        .when(UNPAID)
        .warning(PAID_ELSEWHERE),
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

pub const NEW_INVOICE: &[Offer] = &[offer("New invoice", "create_invoice")
    .asking(&[CONTACT_ID, LINES, REFERENCE, DUE, MEMO, SEND_NOW])];
pub const INVOICE: &[Offer] = &[
    offer("Send", "send_invoice").when(&["draft"]),
    offer("Receive", "sandbox_pay_invoice").when(&["sent"]),
    offer("Payment link", "create_payment_link").when(&["sent"]),
    offer("Receive part", "sandbox_pay_invoice")
        .when(&["sent"])
        .asking(&[AMOUNT]),
    offer("Edit", "update_invoice").when(&["draft"]).asking(&[
        CONTACT_ID,
        LINES,
        REFERENCE,
        DUE,
        MEMO,
        EXTERNAL_ID,
    ]),
    offer("Mark paid", "mark_invoice_paid")
        .when(&["sent"])
        .warning(PAID_ELSEWHERE),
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
    offer("Change bank account", "update_contact").asking(&[
        ROUTING.required(),
        text(NUMBER.label, NUMBER.name)
            .hint("Such as 000987654321")
            .required(),
    ]),
];

/// A payment's line in the statement follows the payment.
fn has_no_source(line: &Value) -> bool {
    line.member("sourceId").is_null()
}

/// Whether it is of one of these types, and has not come back already.
fn can_come_back(line: &Value, types: &[&str]) -> bool {
    types.contains(&line.text("type")) && line.member("returnCode").is_null()
}

const RETURN: Offer =
    offer("Return with a code", "sandbox_return_balance_transaction").when(&["completed"]);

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
    Offer {
        label: "Return",
        ..RETURN.only_if(|it| can_come_back(it, &["deposit", "invoice_payment", "withdrawal"]))
    },
    RETURN
        .only_if(|it| can_come_back(it, &["deposit", "invoice_payment"]))
        .asking(&[CODE_OF_A_DEBIT]),
    RETURN
        .only_if(|it| can_come_back(it, &["withdrawal"]))
        .asking(&[CODE_OF_A_CREDIT]),
];

pub const NEW_BANK_ACCOUNT: &[Offer] =
    &[offer("Link an account", "create_bank_account").asking(&[
        NAME,
        ROUTING.named("routingNumber").required(),
        NUMBER.named("accountNumber").required(),
    ])];
pub const BANK_ACCOUNT: &[Offer] =
    &[offer("Unlink", "delete_bank_account").warning("Money that is on its way still arrives.")];
