"""The SQLite database of the services in this folder. Run it to print their books."""

import os
import sqlite3

SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS orders (
    id INTEGER PRIMARY KEY,
    cart TEXT UNIQUE,
    status TEXT NOT NULL DEFAULT 'open',
    key TEXT,
    payment TEXT,
    version INTEGER NOT NULL DEFAULT 0,
    receipts INTEGER NOT NULL DEFAULT 0,
    credited INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS events (id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS charges (order_id INTEGER UNIQUE, key TEXT);
CREATE TABLE IF NOT EXISTS outbox (order_id INTEGER PRIMARY KEY, key TEXT, is_sent INTEGER);
COMMIT;
"""


def connect() -> sqlite3.Connection:
    """Each statement commits by itself, unless it follows a BEGIN."""
    path = os.path.join(os.environ["PLAYMONEY_STATE_DIR"], "shop.db")
    db = sqlite3.connect(path, timeout=60, isolation_level=None)
    db.row_factory = sqlite3.Row
    # Only processes are killed here, never the machine.
    db.execute("PRAGMA synchronous = OFF")
    return db


if __name__ == "__main__":
    line = "order {id}: {status}, {payment}, receipts {receipts}, credited {credited}"
    for order in connect().execute("SELECT * FROM orders ORDER BY id"):
        print(line.format_map(order))
