//! Cleo's collections.

use super::collection::{Collection, Group, names};
use crate::cleo::{balance, bank_accounts, contacts, invoices, payables, payments};
use crate::dashboard::offers::cleo as offers;
use crate::engine::records::Record;

pub const PAYMENTS: Collection = Collection {
    group: Group::Cleo,
    title: "Payments",
    slug: "payments",
    kind: "payment",
    list: "list_payments",
    get: "get_payment",
    table: payments::Payment::TABLE,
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
    ..Collection::PLAIN
};

pub const PAYABLES: Collection = Collection {
    group: Group::Cleo,
    title: "Payables",
    slug: "payables",
    kind: "payable",
    list: "list_payables",
    get: "get_payable",
    table: payables::Payable::TABLE,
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
    ..Collection::PLAIN
};

pub const INVOICES: Collection = Collection {
    group: Group::Cleo,
    title: "Invoices",
    slug: "invoices",
    kind: "invoice",
    list: "list_invoices",
    get: "get_invoice",
    table: invoices::Invoice::TABLE,
    statuses: names::<invoices::Status>,
    columns: &[
        ("To", "contactId"),
        ("Total", "total"),
        ("Status", "status"),
        ("Number", "reference|number"),
        ("Due", "dueDate"),
    ],
    related: &[(&STATEMENT, "sourceId")],
    offers: offers::INVOICE,
    creators: offers::NEW_INVOICE,
    ..Collection::PLAIN
};

pub const CONTACTS: Collection = Collection {
    group: Group::Cleo,
    title: "Contacts",
    slug: "contacts",
    kind: "contact",
    list: "list_contacts",
    get: "get_contact",
    table: contacts::Contact::TABLE,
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
    ..Collection::PLAIN
};

pub const STATEMENT: Collection = Collection {
    group: Group::Cleo,
    title: "Balance transactions",
    slug: "balance-transactions",
    kind: "balance_transaction",
    list: "list_balance_transactions",
    get: "get_balance_transaction",
    table: balance::BalanceTransaction::TABLE,
    statuses: names::<balance::Status>,
    columns: &[
        ("Type", "type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Balance", "balanceAfter"),
        ("Memo", "memo"),
        ("External id", "externalId"),
        ("Created", "createdAt"),
    ],
    offers: offers::TRANSFER,
    creators: offers::NEW_TRANSFER,
    ..Collection::PLAIN
};

pub const BANK_ACCOUNTS: Collection = Collection {
    group: Group::Cleo,
    title: "Bank accounts",
    slug: "bank-accounts",
    kind: "bank_account",
    list: "list_bank_accounts",
    get: "get_bank_account",
    table: bank_accounts::BankAccount::TABLE,
    columns: &[
        ("Name", "name|id"),
        ("Account", "last4"),
        ("Routing number", "routingNumber"),
        ("Linked", "createdAt"),
    ],
    offers: offers::BANK_ACCOUNT,
    creators: offers::NEW_BANK_ACCOUNT,
    ..Collection::PLAIN
};
