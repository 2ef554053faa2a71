//! Penny's collections.

use super::collection::{Collection, Group, names};
use crate::dashboard::offers::penny as offers;
use crate::engine::records::Record;
use crate::penny::{accounts, cards, transactions};

pub const ACCOUNTS: Collection = Collection {
    group: Group::Penny,
    title: "Accounts",
    slug: "accounts",
    kind: "account",
    list: "penny_list_accounts",
    get: "penny_get_account",
    table: accounts::Account::TABLE,
    columns: &[
        ("Name", "name"),
        ("Balance", "balance"),
        ("Available", "available_balance"),
        ("Created", "created_at"),
    ],
    related: &[(&TRANSACTIONS, "account_id"), (&CARDS, "account_id")],
    offers: offers::ACCOUNT,
    creators: offers::NEW_ACCOUNT,
    ..Collection::PLAIN
};

pub const TRANSACTIONS: Collection = Collection {
    group: Group::Penny,
    title: "Transactions",
    slug: "transactions",
    kind: "transaction",
    list: "penny_list_transactions",
    get: "penny_get_transaction",
    table: transactions::Transaction::TABLE,
    statuses: names::<transactions::Status>,
    columns: &[
        ("Description", "merchant_name|description|type"),
        ("Amount", "amount"),
        ("Status", "status"),
        ("Account", "account_id"),
        ("Created", "created_at"),
    ],
    offers: offers::TRANSACTION,
    ..Collection::PLAIN
};

pub const CARDS: Collection = Collection {
    group: Group::Penny,
    title: "Cards",
    slug: "cards",
    kind: "card",
    list: "penny_list_cards",
    get: "penny_get_card",
    table: cards::Card::TABLE,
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
    ..Collection::PLAIN
};
