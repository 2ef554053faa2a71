-- `invoice_number` and `reference` are digests. `due_date` is a date that sorts as text.
ALTER TABLE payables ADD COLUMN invoice_number TEXT;
CREATE INDEX payables_by_invoice_number ON payables (business_id, invoice_number, sequence)
    WHERE invoice_number IS NOT NULL;
ALTER TABLE payables ADD COLUMN due_date TEXT;
CREATE INDEX payables_by_due_date ON payables (business_id, due_date, sequence)
    WHERE due_date IS NOT NULL;
ALTER TABLE invoices ADD COLUMN reference TEXT;
CREATE INDEX invoices_by_reference ON invoices (business_id, reference, sequence)
    WHERE reference IS NOT NULL;

-- At `sequence`, what the record at `of_sequence` adds to a running total changed by `amount`.
-- `total` is the sum of this amount and all earlier ones.
CREATE TABLE restatements (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    of_sequence BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (business_id, sequence)
);
CREATE INDEX restatements_by_record ON restatements (business_id, of_sequence, amount);

-- Older documents lack members that SQL cannot work out. So each gets a job, which is due before
-- any other, and which its business runs before it next answers.
INSERT INTO jobs (business_id, subject_id, kind, moves_money, due_at, sequence)
    SELECT business_id, 'upgrade:' || id, 'upgrade_payable', 0, 0, sequence FROM payables;
INSERT INTO jobs (business_id, subject_id, kind, moves_money, due_at, sequence)
    SELECT business_id, 'upgrade:' || id, 'upgrade_invoice', 0, 0, sequence FROM invoices;
INSERT INTO jobs (business_id, subject_id, kind, moves_money, due_at, sequence)
    SELECT business_id, 'upgrade:' || id, 'upgrade_statement_line', 0, 0, sequence
    FROM balance_transactions;

-- The earlier value moves to a member that nothing reads.
UPDATE businesses SET document = replace(
    document, ',"nextJobAt":', ',"nextJobAt":"1970-01-01T00:00:00.000Z","replacedNextJobAt":');
