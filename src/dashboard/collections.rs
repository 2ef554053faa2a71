//! Every kind of resource that has pages. One list view and one detail view serve them all.

use serde_json::Value;
use strum::VariantArray;

use super::offers::{self, Offer};
use super::view::json::Members;
use crate::cleo::{balance, bank_accounts, contacts, invoices, payables, payments};
use crate::engine::records::Record;
use crate::engine::webhooks::{delivery, endpoint};
use crate::operation::dialect::Lists;
use crate::penny::{accounts, cards, transactions};
use crate::stripe;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Group {
    Cleo,
    Penny,
    Stripe,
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
    /// Its table, if it holds words that a person chose, and may search for.
    pub searched: Option<&'static str>,
    pub statuses: fn() -> Vec<String>,
    /// Headings and their fields. The first names the resource. `a|b` is `a`, or else `b`.
    pub columns: &'static [(&'static str, &'static str)],
    /// Other collections, each with the filter that takes this resource's id.
    pub related: &'static [(&'static Collection, &'static str)],
    pub offers: &'static [Offer],
    /// The offers that make a new one.
    pub creators: &'static [Offer],
}

impl Collection {
    fn lists(&self) -> &'static Lists {
        match self.group {
            Group::Cleo | Group::Webhooks => &crate::cleo::DIALECT.lists,
            Group::Penny => &crate::penny::DIALECT.lists,
            Group::Stripe => &stripe::DIALECT.lists,
        }
    }

    /// What its dialect calls a cursor in a query.
    pub fn cursor(&self) -> &'static str {
        self.lists().cursor
    }

    pub fn cursor_after<'p>(&self, page: &'p Value) -> Option<&'p str> {
        (self.lists().next_cursor)(page)
    }

    pub fn id_field(&self) -> String {
        (self.lists().id_field)(self.kind)
    }

    pub fn id_of<'r>(&self, resource: &'r Value) -> &'r str {
        resource.text(&self.id_field())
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
    &PAYMENT_INTENTS,
    &CHECKOUT_SESSIONS,
    &CUSTOMERS,
    &CHARGES,
    &REFUNDS,
    &EVENTS,
    &DELIVERIES,
    &ENDPOINTS,
];

pub fn at(slug: &str) -> Option<&'static Collection> {
    ALL.iter().copied().find(|it| it.slug == slug)
}

pub fn of_id(id: &str) -> Option<&'static Collection> {
    // Stripe's events and endpoints are in the same lists as the others'.
    match id.split_once('_') {
        Some(("evt", _)) => return Some(&EVENTS),
        Some(("we", _)) => return Some(&ENDPOINTS),
        _ => {}
    }
    let has_it = |it: &&Collection| {
        id.strip_prefix(it.kind)
            .is_some_and(|rest| rest.starts_with('_'))
    };
    ALL.iter().copied().find(has_it)
}

pub const PAYMENTS: Collection = Collection {
    group: Group::Cleo,
    title: "Payments",
    slug: "payments",
    kind: "payment",
    list: "list_payments",
    get: "get_payment",
    searched: Some(payments::Payment::TABLE),
    statuses: names::<payments::Status>,
    columns: &[
        ("To", "contactId"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo"),
        ("Created", "createdAt"),
    ],
    related: &[(&STATEMENT, "sourceId")],
    offers: offers::PAYMENT,
    creators: offers::NEW_PAYMENT,
};

pub const PAYABLES: Collection = Collection {
    group: Group::Cleo,
    title: "Payables",
    slug: "payables",
    kind: "payable",
    list: "list_payables",
    get: "get_payable",
    searched: Some(payables::Payable::TABLE),
    statuses: names::<payables::Status>,
    columns: &[
        ("From", "contactId"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo|invoiceNumber"),
        ("Due", "dueDate"),
    ],
    related: &[(&PAYMENTS, "payableId")],
    offers: offers::PAYABLE,
    creators: offers::NEW_PAYABLE,
};

pub const INVOICES: Collection = Collection {
    group: Group::Cleo,
    title: "Invoices",
    slug: "invoices",
    kind: "invoice",
    list: "list_invoices",
    get: "get_invoice",
    searched: Some(invoices::Invoice::TABLE),
    statuses: names::<invoices::Status>,
    columns: &[
        ("To", "contactId"),
        ("Total", "total"),
        ("Status", "status"),
        ("Number", "number"),
        ("Due", "dueDate"),
    ],
    related: &[(&STATEMENT, "sourceId")],
    offers: offers::INVOICE,
    creators: offers::NEW_INVOICE,
};

const CONTACTS: Collection = Collection {
    group: Group::Cleo,
    title: "Contacts",
    slug: "contacts",
    kind: "contact",
    list: "list_contacts",
    get: "get_contact",
    searched: Some(contacts::Contact::TABLE),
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
    offers: offers::CONTACT,
    creators: offers::NEW_CONTACT,
};

const STATEMENT: Collection = Collection {
    group: Group::Cleo,
    title: "Balance transactions",
    slug: "balance-transactions",
    kind: "balance_transaction",
    list: "list_balance_transactions",
    get: "get_balance_transaction",
    searched: Some(balance::BalanceTransaction::TABLE),
    statuses: names::<balance::Status>,
    columns: &[
        ("Type", "type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Memo", "memo"),
        ("Created", "createdAt"),
    ],
    related: &[],
    offers: offers::TRANSFER,
    creators: offers::NEW_TRANSFER,
};

const BANK_ACCOUNTS: Collection = Collection {
    group: Group::Cleo,
    title: "Bank accounts",
    slug: "bank-accounts",
    kind: "bank_account",
    list: "list_bank_accounts",
    get: "get_bank_account",
    searched: Some(bank_accounts::BankAccount::TABLE),
    statuses: Vec::new,
    columns: &[
        ("Name", "name|id"),
        ("Account", "last4"),
        ("Routing number", "routingNumber"),
        ("Linked", "createdAt"),
    ],
    related: &[],
    offers: offers::BANK_ACCOUNT,
    creators: offers::NEW_BANK_ACCOUNT,
};

const ACCOUNTS: Collection = Collection {
    group: Group::Penny,
    title: "Accounts",
    slug: "accounts",
    kind: "account",
    list: "penny_list_accounts",
    get: "penny_get_account",
    searched: Some(accounts::Account::TABLE),
    statuses: Vec::new,
    columns: &[
        ("Name", "name"),
        ("Balance", "balance"),
        ("Available", "available_balance"),
        ("Created", "created_at"),
    ],
    related: &[(&TRANSACTIONS, "account_id"), (&CARDS, "account_id")],
    offers: offers::ACCOUNT,
    creators: offers::NEW_ACCOUNT,
};

const TRANSACTIONS: Collection = Collection {
    group: Group::Penny,
    title: "Transactions",
    slug: "transactions",
    kind: "transaction",
    list: "penny_list_transactions",
    get: "penny_get_transaction",
    searched: Some(transactions::Transaction::TABLE),
    statuses: names::<transactions::Status>,
    columns: &[
        ("Description", "merchant_name|description|type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Account", "account_id"),
        ("Created", "created_at"),
    ],
    related: &[],
    offers: offers::TRANSACTION,
    creators: &[],
};

const CARDS: Collection = Collection {
    group: Group::Penny,
    title: "Cards",
    slug: "cards",
    kind: "card",
    list: "penny_list_cards",
    get: "penny_get_card",
    searched: Some(cards::Card::TABLE),
    statuses: names::<cards::Status>,
    columns: &[
        ("Holder", "cardholder_name"),
        ("Spent", "spent"),
        ("Status", "status"),
        ("Number", "last4"),
        ("Account", "account_id"),
    ],
    related: &[(&TRANSACTIONS, "card_id")],
    offers: offers::CARD,
    creators: offers::NEW_CARD,
};

/// One of Stripe's, which have no buttons. `names` are its title, slug, kind, list and get.
const fn of_stripe(
    names: [&'static str; 5],
    related: &'static [(&Collection, &str)],
) -> Collection {
    let [title, slug, kind, list, get] = names;
    Collection {
        group: Group::Stripe,
        title,
        slug,
        kind,
        list,
        get,
        searched: None,
        statuses: Vec::new,
        columns: &[
            ("Description", "description|id"),
            ("Amount", "amount"),
            ("Status", "status"),
            ("Created", "created"),
        ],
        related,
        offers: &[],
        creators: &[],
    }
}

#[rustfmt::skip]
pub const PAYMENT_INTENTS: Collection = Collection { searched: Some(stripe::Object::TABLE), ..of_stripe(
    ["Payment intents", "payment-intents", "pi", "stripe_list_payment_intents", "stripe_get_payment_intent"],
    &[(&CHARGES, "payment_intent"), (&REFUNDS, "payment_intent")],
)};
#[rustfmt::skip]
const CUSTOMERS: Collection = Collection {
    searched: Some(stripe::Object::TABLE), columns: &[("Name", "name|email|id"), ("Email", "email"), ("Created", "created")],
    ..of_stripe(["Customers", "customers", "cus", "stripe_list_customers", "stripe_get_customer"], &[(&PAYMENT_INTENTS, "customer")])
};
#[rustfmt::skip]
const CHECKOUT_SESSIONS: Collection = Collection {
    columns: &[("Reference", "client_reference_id|id"), ("Amount", "amount_total"), ("Status", "status"), ("Created", "created")],
    ..of_stripe(["Checkout sessions", "checkout-sessions", "cs", "stripe_list_checkout_sessions", "stripe_get_checkout_session"], &[])
};
#[rustfmt::skip]
const CHARGES: Collection = of_stripe(["Charges", "charges", "ch", "stripe_list_charges", "stripe_get_charge"], &[(&REFUNDS, "charge")]);
#[rustfmt::skip]
const REFUNDS: Collection = of_stripe(["Refunds", "refunds", "re", "stripe_list_refunds", "stripe_get_refund"], &[]);

const EVENTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Events",
    slug: "events",
    kind: "event",
    list: "list_events",
    get: "get_event",
    searched: None,
    statuses: Vec::new,
    columns: &[("Type", "type"), ("Id", "id"), ("When", "timestamp")],
    related: &[(&DELIVERIES, "eventId")],
    offers: &[],
    creators: &[],
};

const DELIVERIES: Collection = Collection {
    group: Group::Webhooks,
    title: "Deliveries",
    slug: "deliveries",
    kind: "webhook_delivery",
    list: "list_webhook_deliveries",
    get: "get_webhook_delivery",
    searched: None,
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
    offers: offers::DELIVERY,
    creators: &[],
};

const ENDPOINTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Endpoints",
    slug: "endpoints",
    kind: "webhook_endpoint",
    list: "list_webhook_endpoints",
    get: "get_webhook_endpoint",
    searched: Some(endpoint::Endpoint::TABLE),
    statuses: Vec::new,
    columns: &[
        ("URL", "url"),
        ("Events", "events"),
        ("Enabled", "enabled"),
        ("Created", "createdAt"),
    ],
    related: &[(&DELIVERIES, "endpointId")],
    offers: offers::ENDPOINT,
    creators: offers::NEW_ENDPOINT,
};
