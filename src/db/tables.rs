//! Which tables hold a business's rows, and under which id.

pub struct Table {
    pub name: &'static str,
    /// The column that follows `business_id` in its primary key.
    pub order: &'static str,
    /// All but `business_id`.
    pub columns: &'static str,
}

impl Table {
    /// Whether the column is a `BIGINT`. All others are `TEXT`.
    pub fn has_numbers_in(&self, column: &str) -> bool {
        #[rustfmt::skip]
        const NUMBERS: [&str; 11] = [
            "amount", "balance", "claimed_wall", "due_at", "moves_money", "of_sequence", "posted_at",
            "retries_made", "sequence", "total", "yields",
        ];
        NUMBERS.contains(&column) || (self.name, column) == ("journal", "status")
    }
}

const fn table(name: &'static str, order: &'static str, columns: &'static str) -> Table {
    Table {
        name,
        order,
        columns,
    }
}

/// The tables that a reset replaces. Their `business_id` holds the id of a business's data, which
/// need not be its own.
#[rustfmt::skip]
pub const BUSINESS_DATA: &[Table] = &[
    table("accounts", "sequence", "sequence, id, document, updated_at"),
    table("balance_transactions", "sequence", "sequence, id, status, type, source_id, document, external_id, updated_at"),
    table("bank_accounts", "sequence", "sequence, id, document, updated_at"),
    table("cards", "sequence", "sequence, id, status, account_id, document, updated_at"),
    table("contacts", "sequence", "sequence, id, status, email, document, external_id, updated_at"),
    table("events", "sequence", "sequence, id, type, resource_id, document"),
    table("idempotency_keys", "name", "name, scope, document"),
    table("inbox_messages", "sequence", "sequence, id, inbox, document"),
    table("invoices", "sequence", "sequence, id, status, contact_id, overdue, payment_token, document, external_id, updated_at, reference"),
    table("jobs", "subject_id", "subject_id, kind, moves_money, due_at, sequence"),
    table("journal", "sequence", "sequence, method, path, idempotency_key, status, document"),
    table("ledger_accounts", "name", "name, currency, balance"),
    table("ledger_entries", "sequence", "sequence, debit_account, credit_account, amount, currency, source_id, posted_at"),
    table("outbox", "sequence", "sequence, endpoint_id, delivery_id, due_at, retries_made, yields, claimed_wall"),
    table("payables", "sequence", "sequence, id, status, contact_id, document, external_id, updated_at, invoice_number, due_date"),
    table("payments", "sequence", "sequence, id, status, contact_id, payable_id, document, external_id, updated_at"),
    table("restatements", "sequence", "sequence, of_sequence, amount, total"),
    table("stripe_objects", "sequence", "sequence, id, kind, look_up_1, look_up_2, look_up_3, document"),
    table("transactions", "sequence", "sequence, id, status, account_id, card_id, client_reference, document, updated_at"),
    table("webhook_deliveries", "sequence", "sequence, id, status, endpoint_id, event_id, fault, document, updated_at"),
    table("webhook_endpoints", "sequence", "sequence, id, document, updated_at"),
];

/// The tables whose `business_id` is always the business's own id.
pub const UNDER_OWN_ID: [&str; 3] = ["tokens", "fixtures", "parked_requests"];
