"""Knows the events that it has handled, but not those that another instance has."""

import threading
from sqlite3 import Connection

import api
import shop

lock = threading.Lock()
handled = {it["id"] for it in shop.open_database().execute("SELECT id FROM events")}


def handle(db: Connection, event: api.Json) -> None:
    with lock, db:
        if event["id"] not in handled:
            db.execute("BEGIN IMMEDIATE")
            shop.note(db, event)
            shop.apply(db, event)
            handled.add(event["id"])


shop.serve(handle=handle)
