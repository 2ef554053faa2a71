-- The business that a fork, or a fork of a fork, descends from.
ALTER TABLE businesses ADD COLUMN fork_of BIGINT;
CREATE INDEX businesses_by_origin ON businesses (fork_of) WHERE fork_of IS NOT NULL;

-- `external_id` is the digest of a document's `externalId`, which no older row has.
ALTER TABLE contacts ADD COLUMN external_id TEXT;
CREATE INDEX contacts_by_external_id ON contacts (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
ALTER TABLE payables ADD COLUMN external_id TEXT;
CREATE INDEX payables_by_external_id ON payables (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
ALTER TABLE payments ADD COLUMN external_id TEXT;
CREATE INDEX payments_by_external_id ON payments (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
ALTER TABLE balance_transactions ADD COLUMN external_id TEXT;
CREATE INDEX balance_transactions_by_external_id ON balance_transactions (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;
ALTER TABLE invoices ADD COLUMN external_id TEXT;
CREATE INDEX invoices_by_external_id ON invoices (business_id, external_id, sequence)
    WHERE external_id IS NOT NULL;

-- `updated_at` is a document's time as it is written there: 24 characters that sort as text.
-- The two databases share no JSON function, so older rows give it by its place. Cleo's documents
-- start with {"id":"…","version":N,"createdAt":"…","updatedAt":"…".
ALTER TABLE contacts ADD COLUMN updated_at TEXT;
UPDATE contacts
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX contacts_by_update ON contacts (business_id, updated_at, sequence);
ALTER TABLE bank_accounts ADD COLUMN updated_at TEXT;
UPDATE bank_accounts
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX bank_accounts_by_update ON bank_accounts (business_id, updated_at, sequence);
ALTER TABLE payables ADD COLUMN updated_at TEXT;
UPDATE payables
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX payables_by_update ON payables (business_id, updated_at, sequence);
ALTER TABLE payments ADD COLUMN updated_at TEXT;
UPDATE payments
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX payments_by_update ON payments (business_id, updated_at, sequence);
ALTER TABLE balance_transactions ADD COLUMN updated_at TEXT;
UPDATE balance_transactions
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX balance_transactions_by_update ON balance_transactions (business_id, updated_at, sequence);
ALTER TABLE invoices ADD COLUMN updated_at TEXT;
UPDATE invoices
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX invoices_by_update ON invoices (business_id, updated_at, sequence);
ALTER TABLE webhook_deliveries ADD COLUMN updated_at TEXT;
UPDATE webhook_deliveries
    SET updated_at = substr(ltrim(substr(document, length(id) + 20), '0123456789'), 54, 24);
CREATE INDEX webhook_deliveries_by_update ON webhook_deliveries (business_id, updated_at, sequence);

-- An endpoint's has {"shown": before that.
ALTER TABLE webhook_endpoints ADD COLUMN updated_at TEXT;
UPDATE webhook_endpoints
    SET updated_at = substr(ltrim(substr(document, length(id) + 29), '0123456789'), 54, 24);
CREATE INDEX webhook_endpoints_by_update ON webhook_endpoints (business_id, updated_at, sequence);

-- Penny's end with "updated_at":"…"}.
ALTER TABLE accounts ADD COLUMN updated_at TEXT;
UPDATE accounts
    SET updated_at = substr(document, length(document) - 25, 24);
CREATE INDEX accounts_by_update ON accounts (business_id, updated_at, sequence);
ALTER TABLE cards ADD COLUMN updated_at TEXT;
UPDATE cards
    SET updated_at = substr(document, length(document) - 25, 24);
CREATE INDEX cards_by_update ON cards (business_id, updated_at, sequence);
ALTER TABLE transactions ADD COLUMN updated_at TEXT;
UPDATE transactions
    SET updated_at = substr(document, length(document) - 25, 24);
CREATE INDEX transactions_by_update ON transactions (business_id, updated_at, sequence);
