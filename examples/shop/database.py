"""The shop's SQLite database. It starts with one open order."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

PATH = Path(os.environ["PLAYMONEY_STATE_DIR"]) / "shop.db"

SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sellers (id TEXT PRIMARY KEY, credited_cents INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS orders (
    id INTEGER PRIMARY KEY,
    seller TEXT NOT NULL REFERENCES sellers,
    cents INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',
    payment_version INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS handled_events (id TEXT PRIMARY KEY);
INSERT OR IGNORE INTO sellers VALUES ('contact_example', 0);
INSERT OR IGNORE INTO orders (id, seller, cents) VALUES (7, 'contact_example', 12500);
COMMIT;
"""


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(PATH, timeout=30)) as connection, connection:
        connection.row_factory = sqlite3.Row
        yield connection


def create() -> None:
    with transaction() as db:
        db.executescript(SCHEMA)
