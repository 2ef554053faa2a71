-- Stretches of time in which a server ran and could write. Only these count toward being idle.
CREATE TABLE uptime (
    server_id BIGINT NOT NULL,
    from_wall BIGINT NOT NULL,
    until_wall BIGINT NOT NULL,
    PRIMARY KEY (server_id, from_wall)
);

-- When a late write runs, and its place in the journal. Older rows have no server to run them.
ALTER TABLE parked_requests ADD COLUMN due_at BIGINT;
ALTER TABLE parked_requests ADD COLUMN sequence BIGINT;
CREATE INDEX parked_requests_by_time ON parked_requests (business_id, due_at, sequence)
    WHERE due_at IS NOT NULL;

-- Filters that a list takes together, and whose values many rows share. Each index is of one
-- expression, the columns in alphabetical order, so that no index of one column can be chosen.
CREATE INDEX payables_by_contact_status ON payables
    (business_id, (contact_id || ' ' || status), sequence);
CREATE INDEX payments_by_contact_status ON payments
    (business_id, (contact_id || ' ' || status), sequence);
CREATE INDEX balance_transactions_by_status_type ON balance_transactions
    (business_id, (status || ' ' || type), sequence);
CREATE INDEX invoices_by_contact_status ON invoices
    (business_id, (contact_id || ' ' || status), sequence);
CREATE INDEX invoices_by_contact_overdue ON invoices
    (business_id, (contact_id || ' ' || overdue), sequence);
CREATE INDEX invoices_by_overdue_status ON invoices
    (business_id, (overdue || ' ' || status), sequence);
CREATE INDEX invoices_by_contact_overdue_status ON invoices
    (business_id, (contact_id || ' ' || overdue || ' ' || status), sequence);
CREATE INDEX cards_by_account_status ON cards
    (business_id, (account_id || ' ' || status), sequence);
CREATE INDEX transactions_by_account_status ON transactions
    (business_id, (account_id || ' ' || status), sequence);
CREATE INDEX transactions_by_account_card ON transactions
    (business_id, (account_id || ' ' || card_id), sequence)
    WHERE (account_id || ' ' || card_id) IS NOT NULL;
CREATE INDEX transactions_by_card_status ON transactions
    (business_id, (card_id || ' ' || status), sequence)
    WHERE (card_id || ' ' || status) IS NOT NULL;
CREATE INDEX transactions_by_account_card_status ON transactions
    (business_id, (account_id || ' ' || card_id || ' ' || status), sequence)
    WHERE (account_id || ' ' || card_id || ' ' || status) IS NOT NULL;
CREATE INDEX webhook_deliveries_by_endpoint_status ON webhook_deliveries
    (business_id, (endpoint_id || ' ' || status), sequence);
