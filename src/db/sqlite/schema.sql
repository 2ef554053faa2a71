-- Generated from the migrations: UPDATE_SNAPSHOTS=1 cargo test --lib schema
CREATE TABLE businesses (
    id BIGINT PRIMARY KEY,
    document TEXT NOT NULL,
    wake_wall BIGINT,
    seen_wall BIGINT NOT NULL
, fork_of BIGINT);
CREATE INDEX businesses_by_wake ON businesses (wake_wall) WHERE wake_wall IS NOT NULL;
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    business_id BIGINT NOT NULL
);
CREATE INDEX tokens_by_business ON tokens (business_id);
CREATE TABLE health_probe (
    padding TEXT NOT NULL
);
CREATE TABLE fixtures (
    business_id BIGINT PRIMARY KEY,
    source TEXT NOT NULL
);
CREATE TABLE idempotency_keys (
    business_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, name, scope)
);
CREATE TABLE journal (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    idempotency_key TEXT,
    status BIGINT,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, sequence)
);
CREATE TABLE parked_requests (
    business_id BIGINT NOT NULL,
    id TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    action TEXT NOT NULL,
    until_wall BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, id)
);
CREATE TABLE jobs (
    business_id BIGINT NOT NULL,
    subject_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    moves_money BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    PRIMARY KEY (business_id, subject_id)
);
CREATE INDEX jobs_by_time ON jobs (business_id, due_at, sequence);
CREATE TABLE ledger_accounts (
    business_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    currency TEXT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (business_id, name)
);
CREATE TABLE ledger_entries (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    debit_account TEXT NOT NULL,
    credit_account TEXT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    currency TEXT NOT NULL,
    source_id TEXT NOT NULL,
    posted_at BIGINT NOT NULL,
    PRIMARY KEY (business_id, sequence)
);
CREATE INDEX ledger_entries_by_source ON ledger_entries (business_id, source_id, sequence);
CREATE TABLE outbox (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    endpoint_id TEXT NOT NULL,
    delivery_id TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    retries_made BIGINT,
    yields BIGINT NOT NULL,
    claimed_wall BIGINT,
    PRIMARY KEY (business_id, sequence)
);
CREATE INDEX outbox_by_endpoint ON outbox (business_id, endpoint_id, due_at, sequence);
CREATE INDEX outbox_by_delivery ON outbox (business_id, delivery_id);
CREATE INDEX outbox_yielding ON outbox (business_id, endpoint_id) WHERE yields = 1;
CREATE TABLE contacts (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    email TEXT,
    document TEXT NOT NULL, external_id TEXT, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX contacts_by_status ON contacts (business_id, status, sequence);
CREATE INDEX contacts_by_email ON contacts (business_id, email, sequence)
    WHERE email IS NOT NULL;
CREATE TABLE bank_accounts (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE TABLE payables (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    contact_id TEXT NOT NULL,
    document TEXT NOT NULL, external_id TEXT, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX payables_by_status ON payables (business_id, status, sequence);
CREATE INDEX payables_by_contact ON payables (business_id, contact_id, sequence);
CREATE TABLE payments (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    contact_id TEXT NOT NULL,
    payable_id TEXT,
    document TEXT NOT NULL, external_id TEXT, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX payments_by_status ON payments (business_id, status, sequence);
CREATE INDEX payments_by_contact ON payments (business_id, contact_id, sequence);
CREATE INDEX payments_by_payable ON payments (business_id, payable_id, sequence)
    WHERE payable_id IS NOT NULL;
CREATE TABLE balance_transactions (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    type TEXT NOT NULL,
    source_id TEXT,
    document TEXT NOT NULL, external_id TEXT, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX balance_transactions_by_status ON balance_transactions (business_id, status, sequence);
CREATE INDEX balance_transactions_by_type ON balance_transactions (business_id, type, sequence);
CREATE INDEX balance_transactions_by_source ON balance_transactions (business_id, source_id, sequence)
    WHERE source_id IS NOT NULL;
CREATE TABLE invoices (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    contact_id TEXT NOT NULL,
    overdue TEXT NOT NULL,
    payment_token TEXT,
    document TEXT NOT NULL, external_id TEXT, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX invoices_by_status ON invoices (business_id, status, sequence);
CREATE INDEX invoices_by_contact ON invoices (business_id, contact_id, sequence);
CREATE INDEX invoices_by_overdue ON invoices (business_id, overdue, sequence);
CREATE INDEX invoices_by_payment_token ON invoices (business_id, payment_token, sequence)
    WHERE payment_token IS NOT NULL;
CREATE TABLE accounts (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE TABLE cards (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    account_id TEXT NOT NULL,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX cards_by_status ON cards (business_id, status, sequence);
CREATE INDEX cards_by_account ON cards (business_id, account_id, sequence);
CREATE TABLE transactions (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    account_id TEXT NOT NULL,
    card_id TEXT,
    client_reference TEXT,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX transactions_by_status ON transactions (business_id, status, sequence);
CREATE INDEX transactions_by_account ON transactions (business_id, account_id, sequence);
CREATE INDEX transactions_by_card ON transactions (business_id, card_id, sequence)
    WHERE card_id IS NOT NULL;
CREATE INDEX transactions_by_client_reference ON transactions (business_id, client_reference, sequence)
    WHERE client_reference IS NOT NULL;
CREATE TABLE events (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    type TEXT NOT NULL,
    resource_id TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX events_by_type ON events (business_id, type, sequence);
CREATE INDEX events_by_resource ON events (business_id, resource_id, sequence);
CREATE TABLE webhook_endpoints (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE TABLE webhook_deliveries (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    status TEXT NOT NULL,
    endpoint_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    fault TEXT,
    document TEXT NOT NULL, updated_at TEXT,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX webhook_deliveries_by_status ON webhook_deliveries (business_id, status, sequence);
CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (business_id, endpoint_id, sequence);
CREATE INDEX webhook_deliveries_by_event ON webhook_deliveries (business_id, event_id, sequence);
CREATE INDEX webhook_deliveries_by_fault ON webhook_deliveries (business_id, fault, sequence)
    WHERE fault IS NOT NULL;
CREATE TABLE inbox_messages (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    inbox TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX inbox_messages_by_inbox ON inbox_messages (business_id, inbox, sequence);
CREATE INDEX businesses_by_origin ON businesses (fork_of) WHERE fork_of IS NOT NULL;
CREATE INDEX contacts_by_external_id ON contacts (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
CREATE INDEX payables_by_external_id ON payables (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
CREATE INDEX payments_by_external_id ON payments (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
CREATE INDEX balance_transactions_by_external_id ON balance_transactions (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
CREATE INDEX invoices_by_external_id ON invoices (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
CREATE INDEX contacts_by_update ON contacts (business_id, updated_at, sequence);
CREATE INDEX bank_accounts_by_update ON bank_accounts (business_id, updated_at, sequence);
CREATE INDEX payables_by_update ON payables (business_id, updated_at, sequence);
CREATE INDEX payments_by_update ON payments (business_id, updated_at, sequence);
CREATE INDEX balance_transactions_by_update ON balance_transactions (business_id, updated_at, sequence);
CREATE INDEX invoices_by_update ON invoices (business_id, updated_at, sequence);
CREATE INDEX webhook_deliveries_by_update ON webhook_deliveries (business_id, updated_at, sequence);
CREATE INDEX webhook_endpoints_by_update ON webhook_endpoints (business_id, updated_at, sequence);
CREATE INDEX accounts_by_update ON accounts (business_id, updated_at, sequence);
CREATE INDEX cards_by_update ON cards (business_id, updated_at, sequence);
CREATE INDEX transactions_by_update ON transactions (business_id, updated_at, sequence);
