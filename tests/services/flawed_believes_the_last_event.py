"""Gives the order the status of whichever event comes last, even an older one."""

from sqlite3 import Connection

import api
import shop


def handle(db: Connection, event: api.Json) -> None:
    payment = event["data"]
    with db:
        db.execute("BEGIN IMMEDIATE")
        if shop.note(db, event):
            shop.apply(db, event)
            db.execute("UPDATE orders SET status = :status WHERE payment = :id", payment)


shop.serve(handle=handle)
