"""Skips an event that it has handled, but two copies at once are both new to it."""

import time
from sqlite3 import Connection

import api
import shop


def handle(db: Connection, event: api.Json) -> None:
    if db.execute("SELECT 1 FROM events WHERE id = ?", [event["id"]]).fetchall():
        return
    time.sleep(shop.RACE_SECONDS)
    with db:
        db.execute("BEGIN IMMEDIATE")
        shop.note(db, event)
        shop.apply(db, event)


shop.serve(handle=handle)
