//! Looking at the ledger.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::books::Books;
use crate::engine::ledger::{self, LedgerEntry, TrialBalance};
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::operation::Method::Get;
use crate::operation::{Nothing, Operation};
use crate::primitives::error::Result;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("sandbox_get_ledger", Get, "/_sandbox/ledger", get).about(
            "Get every ledger account, recomputed from the entries, and whether it all balances.",
        ),
        Operation::new(
            "sandbox_list_ledger_entries",
            Get,
            "/_sandbox/ledger/entries",
            list,
        )
        .about("List the ledger's entries."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct EntryQuery {
    /// Gives the entries of one payment, invoice or transaction.
    source_id: Option<String>,
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

async fn get(books: &mut Books, _: Nothing) -> Result<TrialBalance> {
    ledger::trial_balance(books).await
}

async fn list(books: &mut Books, query: EntryQuery) -> Result<Page<LedgerEntry>> {
    ledger::entries(books, query.source_id, query.limit, query.cursor).await
}
