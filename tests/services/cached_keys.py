"""Keys that are sound in one process: made under a lock, stored, and read again at each start."""

import threading
from sqlite3 import Connection

import shop

lock = threading.Lock()
keys: dict[int, str | None] = dict(shop.open_database().execute("SELECT id, key FROM orders"))


def of(db: Connection, order: int) -> str:
    with lock:
        key = keys[order] = keys[order] or shop.new_key()
        db.execute("UPDATE orders SET key = ? WHERE id = ?", [key, order])
        return key
