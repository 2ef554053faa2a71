//! What can be done to each kind of resource, and how a new one is made.

/// A button. With `fields` or a `warning` it opens a panel first, and is not shown in lists.
pub struct Offer {
    pub label: &'static str,
    pub operation: &'static str,
    /// The states that it is offered in. Empty means all.
    pub when: &'static [&'static str],
    /// A JSON object.
    pub fixed_arguments: &'static str,
    /// The argument that takes the resource's id, if the operation's path has none.
    pub id_as: Option<&'static str>,
    pub fields: &'static [Field],
    pub warning: Option<&'static str>,
}

/// A label, an argument's name with dots between its levels, and how it is typed.
pub struct Field(pub &'static str, pub &'static str, pub Input);

#[derive(Clone, Copy)]
pub enum Input {
    /// With its default.
    Text(&'static str),
    /// Dollars, sent as cents.
    Dollars,
    Date,
    /// Words with commas between, sent as an array.
    List,
    Lines,
    OneOf(&'static [&'static str]),
    /// A resource of the collection that has this slug.
    IdOf(&'static str),
}

const fn offer(label: &'static str, operation: &'static str) -> Offer {
    Offer {
        label,
        operation,
        when: &[],
        fixed_arguments: "{}",
        id_as: None,
        fields: &[],
        warning: None,
    }
}

impl Offer {
    const fn when(self, when: &'static [&'static str]) -> Self {
        Self { when, ..self }
    }

    const fn with(self, fixed_arguments: &'static str) -> Self {
        Self {
            fixed_arguments,
            ..self
        }
    }

    const fn id_as(self, argument: &'static str) -> Self {
        Self {
            id_as: Some(argument),
            ..self
        }
    }

    const fn asking(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    const fn warning(self, warning: &'static str) -> Self {
        Self {
            warning: Some(warning),
            ..self
        }
    }

    pub fn is_one_click(&self) -> bool {
        self.fields.is_empty() && self.warning.is_none()
    }
}

const TEXT: Input = Input::Text("");
const NAME: Field = Field("Name", "name", TEXT);
const EMAIL: Field = Field("Email", "email", TEXT);
const MEMO: Field = Field("Memo", "memo", TEXT);
const EXTERNAL_ID: Field = Field("External id", "externalId", TEXT);
const DUE: Field = Field("Due", "dueDate", Input::Date);
const DOLLARS: Field = Field("Amount", "amount", Input::Dollars);
const CONTACT_ID: Field = Field("Contact", "contactId", Input::IdOf("contacts"));
const LINES: Field = Field("Line items", "lineItems", Input::Lines);
const INVOICE_NUMBER: Field = Field("Invoice number", "invoiceNumber", TEXT);
const ROUTING: Field = Field(
    "Routing number",
    "bankAccount.routingNumber",
    Input::Text("110000000"),
);
const NUMBER: Field = Field(
    "Account number",
    "bankAccount.accountNumber",
    Input::Text("000123456789"),
);
const URL: Field = Field("URL", "url", Input::Text("inbox:app"));
const EVENTS: Field = Field("Events, such as payment.*", "events", Input::List);
const DECIMAL: Field = Field("Amount", "amount", Input::Text("100.00"));
const CURRENCY: Field = Field("Currency", "currency", Input::Text("USD"));
const HOLDER: Field = Field("Holder", "cardholder_name", TEXT);
const SPEND_LIMIT: Field = Field("Spend limit", "spend_limit", TEXT);

pub const ON_ITS_WAY: &[&str] = &["scheduled", "pending", "processing"];

pub const NEW_PAYMENT: &[Offer] =
    &[offer("New payment", "create_payment").asking(&[CONTACT_ID, DOLLARS, MEMO])];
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

pub const NEW_PAYABLE: &[Offer] = &[offer("New payable", "create_payable").asking(&[
    CONTACT_ID,
    DOLLARS,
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
        .id_as("payableId"),
    offer("Retry", "retry_payment").when(&["payment_failed"]),
    offer("Edit", "update_payable").when(UNPAID).asking(&[
        CONTACT_ID,
        DOLLARS,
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

pub const NEW_INVOICE: &[Offer] =
    &[offer("New invoice", "create_invoice").asking(&[CONTACT_ID, LINES, DUE, MEMO])];
pub const INVOICE: &[Offer] = &[
    offer("Send", "send_invoice").when(&["draft"]),
    offer("Pay", "sandbox_pay_invoice").when(&["sent"]),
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
    &[offer("New contact", "create_contact").asking(&[NAME, EMAIL, ROUTING, NUMBER])];
pub const CONTACT: &[Offer] = &[
    offer("Archive", "archive_contact").when(&["active"]),
    offer("Unarchive", "unarchive_contact").when(&["archived"]),
    offer("Edit", "update_contact").asking(&[NAME, EMAIL, EXTERNAL_ID]),
    offer("Change bank account", "update_contact").asking(&[ROUTING, NUMBER]),
];

pub const NEW_TRANSFER: &[Offer] = &[
    offer("Deposit", "create_deposit").asking(&[DOLLARS, MEMO]),
    offer("Withdraw", "create_withdrawal").asking(&[DOLLARS, MEMO]),
];
pub const TRANSFER: &[Offer] = &[
    offer("Settle", "sandbox_settle_balance_transaction").when(&["pending"]),
    offer("Fail", "sandbox_fail_balance_transaction").when(&["pending"]),
];

pub const NEW_BANK_ACCOUNT: &[Offer] =
    &[offer("Link an account", "create_bank_account").asking(&[
        NAME,
        Field(ROUTING.0, "routingNumber", ROUTING.2),
        Field(NUMBER.0, "accountNumber", NUMBER.2),
    ])];
pub const BANK_ACCOUNT: &[Offer] =
    &[offer("Unlink", "delete_bank_account").warning("Money that is on its way still arrives.")];

pub const NEW_ACCOUNT: &[Offer] =
    &[offer("New account", "penny_create_account").asking(&[NAME, CURRENCY])];
pub const ACCOUNT: &[Offer] = &[
    offer("Transfer", "penny_transfer")
        .id_as("from_account_id")
        .asking(&[
            Field("To", "to_account_id", Input::IdOf("accounts")),
            DECIMAL,
            CURRENCY,
        ]),
    offer("Simulate a payment", "penny_simulate_payment").asking(&[
        Field("Direction", "direction", Input::OneOf(&["credit", "debit"])),
        DECIMAL,
    ]),
    offer("Edit", "penny_update_account").asking(&[NAME]),
];

pub const TRANSACTION: &[Offer] = &[
    offer("Settle", "penny_update_transaction")
        .when(&["pending"])
        .with(r#"{"status": "settled"}"#),
    offer("Reverse", "penny_update_transaction")
        .when(&["pending"])
        .with(r#"{"status": "reversed"}"#),
    offer("Refund", "penny_update_transaction")
        .when(&["settled"])
        .with(r#"{"status": "refunded"}"#),
];

const OPEN: &[&str] = &["active", "frozen"];

pub const NEW_CARD: &[Offer] = &[offer("New card", "penny_create_card").asking(&[
    Field("Account", "account_id", Input::IdOf("accounts")),
    HOLDER,
    SPEND_LIMIT,
])];
pub const CARD: &[Offer] = &[
    offer("Freeze card", "penny_update_card")
        .when(&["active"])
        .with(r#"{"status": "frozen"}"#),
    offer("Unfreeze card", "penny_update_card")
        .when(&["frozen"])
        .with(r#"{"status": "active"}"#),
    offer("Simulate a purchase", "penny_simulate_card")
        .asking(&[Field("Merchant", "merchant_name", TEXT), DECIMAL]),
    offer("Edit", "penny_update_card")
        .when(OPEN)
        .asking(&[HOLDER, SPEND_LIMIT]),
    offer("Close", "penny_update_card")
        .when(OPEN)
        .with(r#"{"status": "closed"}"#)
        .warning("A closed card never reopens."),
];

pub const DELIVERY: &[Offer] = &[offer("Redeliver", "redeliver_webhook")];

pub const NEW_ENDPOINT: &[Offer] =
    &[offer("New endpoint", "create_webhook_endpoint").asking(&[URL, EVENTS])];
pub const ENDPOINT: &[Offer] = &[
    offer("Enable", "update_webhook_endpoint")
        .when(&["disabled"])
        .with(r#"{"enabled": true}"#),
    offer("Disable", "update_webhook_endpoint")
        .when(&["enabled"])
        .with(r#"{"enabled": false}"#),
    offer("Edit", "update_webhook_endpoint").asking(&[URL, EVENTS]),
    offer("Rotate secret", "rotate_webhook_secret")
        .warning("The old secret signs too, for 24 hours."),
    offer("Delete", "delete_webhook_endpoint").warning("The deliveries that wait for it fail."),
];
