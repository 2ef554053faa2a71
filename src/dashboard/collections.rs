//! Every kind of resource that has pages. One list view and one detail view serve them all.

use strum::VariantArray;

use crate::cleo::{balance, contacts, invoices, payables, payments};
use crate::engine::webhooks::delivery;
use crate::penny::{cards, transactions};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Group {
    Cleo,
    Penny,
    Webhooks,
}

pub struct Collection {
    pub group: Group,
    pub title: &'static str,
    /// Its place in an address.
    pub slug: &'static str,
    /// What its ids start with.
    pub kind: &'static str,
    /// The operations that list it, and that get one of it.
    pub list: &'static str,
    pub get: &'static str,
    pub statuses: fn() -> Vec<String>,
    /// Headings and their fields. The first names the resource. `a|b` is `a`, or else `b`.
    pub columns: &'static [(&'static str, &'static str)],
    /// Other collections, each with the filter that takes this resource's id.
    pub related: &'static [(&'static Collection, &'static str)],
    pub buttons: &'static [Button],
}

pub struct Button {
    pub label: &'static str,
    pub operation: &'static str,
    /// The status to ask for, if the operation takes one.
    pub status: Option<&'static str>,
    /// The statuses that it is offered in.
    pub when: &'static [&'static str],
}

const fn button(
    label: &'static str,
    operation: &'static str,
    when: &'static [&'static str],
) -> Button {
    Button {
        label,
        operation,
        status: None,
        when,
    }
}

const fn penny_button(
    label: &'static str,
    status: &'static str,
    when: &'static [&'static str],
) -> Button {
    Button {
        status: Some(status),
        ..button(label, "penny_update_transaction", when)
    }
}

fn names<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

pub const ALL: &[&Collection] = &[
    &PAYMENTS,
    &PAYABLES,
    &INVOICES,
    &CONTACTS,
    &STATEMENT,
    &BANK_ACCOUNTS,
    &ACCOUNTS,
    &TRANSACTIONS,
    &CARDS,
    &EVENTS,
    &DELIVERIES,
    &ENDPOINTS,
];

pub fn of_id(id: &str) -> Option<&'static Collection> {
    let has_it = |it: &&Collection| {
        id.strip_prefix(it.kind)
            .is_some_and(|rest| rest.starts_with('_'))
    };
    ALL.iter().copied().find(has_it)
}

const ON_ITS_WAY: &[&str] = &["scheduled", "pending", "processing"];

pub const PAYMENTS: Collection = Collection {
    group: Group::Cleo,
    title: "Payments",
    slug: "payments",
    kind: "payment",
    list: "list_payments",
    get: "get_payment",
    statuses: names::<payments::Status>,
    columns: &[
        ("To", "contactId"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo"),
        ("Created", "createdAt"),
    ],
    related: &[(&STATEMENT, "sourceId")],
    buttons: &[
        button("Settle", "sandbox_settle_payment", ON_ITS_WAY),
        button("Fail", "sandbox_fail_payment", ON_ITS_WAY),
        button("Return", "sandbox_return_payment", &["completed"]),
    ],
};

pub const PAYABLES: Collection = Collection {
    group: Group::Cleo,
    title: "Payables",
    slug: "payables",
    kind: "payable",
    list: "list_payables",
    get: "get_payable",
    statuses: names::<payables::Status>,
    columns: &[
        ("From", "contactId"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo|invoiceNumber"),
        ("Due", "dueDate"),
    ],
    related: &[(&PAYMENTS, "payableId")],
    buttons: &[
        button("Approve", "sandbox_approve_payable", &["pending_approval"]),
        button("Decline", "sandbox_decline_payable", &["pending_approval"]),
    ],
};

const INVOICES: Collection = Collection {
    group: Group::Cleo,
    title: "Invoices",
    slug: "invoices",
    kind: "invoice",
    list: "list_invoices",
    get: "get_invoice",
    statuses: names::<invoices::Status>,
    columns: &[
        ("To", "contactId"),
        ("Total", "total"),
        ("Status", "status"),
        ("Number", "number"),
        ("Due", "dueDate"),
    ],
    related: &[(&STATEMENT, "sourceId")],
    buttons: &[button("Pay", "sandbox_pay_invoice", &["sent"])],
};

const CONTACTS: Collection = Collection {
    group: Group::Cleo,
    title: "Contacts",
    slug: "contacts",
    kind: "contact",
    list: "list_contacts",
    get: "get_contact",
    statuses: names::<contacts::Status>,
    columns: &[
        ("Name", "name"),
        ("Status", "status"),
        ("Email", "email"),
        ("Created", "createdAt"),
    ],
    related: &[
        (&PAYMENTS, "contactId"),
        (&PAYABLES, "contactId"),
        (&INVOICES, "contactId"),
    ],
    buttons: &[],
};

const STATEMENT: Collection = Collection {
    group: Group::Cleo,
    title: "Balance transactions",
    slug: "balance-transactions",
    kind: "balance_transaction",
    list: "list_balance_transactions",
    get: "get_balance_transaction",
    statuses: names::<balance::Status>,
    columns: &[
        ("Type", "type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo"),
        ("Created", "createdAt"),
    ],
    related: &[],
    buttons: &[
        button("Settle", "sandbox_settle_balance_transaction", &["pending"]),
        button("Fail", "sandbox_fail_balance_transaction", &["pending"]),
    ],
};

const BANK_ACCOUNTS: Collection = Collection {
    group: Group::Cleo,
    title: "Bank accounts",
    slug: "bank-accounts",
    kind: "bank_account",
    list: "list_bank_accounts",
    get: "get_bank_account",
    statuses: Vec::new,
    columns: &[
        ("Name", "name|id"),
        ("Account", "last4"),
        ("Routing number", "routingNumber"),
        ("Linked", "createdAt"),
    ],
    related: &[],
    buttons: &[],
};

const ACCOUNTS: Collection = Collection {
    group: Group::Penny,
    title: "Accounts",
    slug: "accounts",
    kind: "account",
    list: "penny_list_accounts",
    get: "penny_get_account",
    statuses: Vec::new,
    columns: &[
        ("Name", "name"),
        ("Balance", "balance"),
        ("Available", "available_balance"),
        ("Created", "created_at"),
    ],
    related: &[(&TRANSACTIONS, "account_id"), (&CARDS, "account_id")],
    buttons: &[],
};

const TRANSACTIONS: Collection = Collection {
    group: Group::Penny,
    title: "Transactions",
    slug: "transactions",
    kind: "transaction",
    list: "penny_list_transactions",
    get: "penny_get_transaction",
    statuses: names::<transactions::Status>,
    columns: &[
        ("Description", "merchant_name|description|type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Account", "account_id"),
        ("Created", "created_at"),
    ],
    related: &[],
    buttons: &[
        penny_button("Settle", "settled", &["pending"]),
        penny_button("Reverse", "reversed", &["pending"]),
        penny_button("Refund", "refunded", &["settled"]),
    ],
};

const CARDS: Collection = Collection {
    group: Group::Penny,
    title: "Cards",
    slug: "cards",
    kind: "card",
    list: "penny_list_cards",
    get: "penny_get_card",
    statuses: names::<cards::Status>,
    columns: &[
        ("Holder", "cardholder_name"),
        ("Spent", "spent"),
        ("Status", "status"),
        ("Number", "last4"),
        ("Account", "account_id"),
    ],
    related: &[(&TRANSACTIONS, "card_id")],
    buttons: &[],
};

const EVENTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Events",
    slug: "events",
    kind: "event",
    list: "list_events",
    get: "get_event",
    statuses: Vec::new,
    columns: &[("Type", "type"), ("Id", "id"), ("When", "timestamp")],
    related: &[(&DELIVERIES, "eventId")],
    buttons: &[],
};

const DELIVERIES: Collection = Collection {
    group: Group::Webhooks,
    title: "Deliveries",
    slug: "deliveries",
    kind: "webhook_delivery",
    list: "list_webhook_deliveries",
    get: "get_webhook_delivery",
    statuses: names::<delivery::Status>,
    columns: &[
        ("Event", "eventType"),
        ("Status", "status"),
        ("Endpoint", "endpointId"),
        ("Attempts", "attempts"),
        ("Fault", "fault"),
        ("Created", "createdAt"),
    ],
    related: &[],
    buttons: &[button(
        "Redeliver",
        "redeliver_webhook",
        &["pending", "succeeded", "failed"],
    )],
};

const ENDPOINTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Endpoints",
    slug: "endpoints",
    kind: "webhook_endpoint",
    list: "list_webhook_endpoints",
    get: "get_webhook_endpoint",
    statuses: Vec::new,
    columns: &[
        ("URL", "url"),
        ("Events", "events"),
        ("Enabled", "enabled"),
        ("Created", "createdAt"),
    ],
    related: &[(&DELIVERIES, "endpointId")],
    buttons: &[],
};
