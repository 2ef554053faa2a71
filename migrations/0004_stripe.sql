-- Stripe's objects of every kind. Each look-up holds a kind, a field and that field's value, so one
-- index serves a filter whatever the kind. `kind` is null for an object that no list shows.
CREATE TABLE stripe_objects (
    business_id BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT,
    look_up_1 TEXT,
    look_up_2 TEXT,
    look_up_3 TEXT,
    document TEXT NOT NULL,
    PRIMARY KEY (business_id, sequence),
    UNIQUE (business_id, id)
);
CREATE INDEX stripe_objects_by_kind ON stripe_objects (business_id, kind, sequence);
CREATE INDEX stripe_objects_by_look_up_1 ON stripe_objects (business_id, look_up_1, sequence)
    WHERE look_up_1 IS NOT NULL;
CREATE INDEX stripe_objects_by_look_up_2 ON stripe_objects (business_id, look_up_2, sequence)
    WHERE look_up_2 IS NOT NULL;
CREATE INDEX stripe_objects_by_look_up_3 ON stripe_objects (business_id, look_up_3, sequence)
    WHERE look_up_3 IS NOT NULL;
