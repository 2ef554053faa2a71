"""Waits a while for the record of an event's payment, and then acknowledges it and drops it."""

import time
from sqlite3 import Connection

import api
import shop


def handle(db: Connection, event: api.Json) -> None:
    # Without the wait, a run with no fault would lose this race now and then.
    for _ in range(30):
        if db.execute("SELECT 1 FROM orders WHERE payment = ?", [event["data"]["id"]]).fetchall():
            shop.apply_once(db, event)
            return
        time.sleep(0.1)


shop.serve(handle=handle)
