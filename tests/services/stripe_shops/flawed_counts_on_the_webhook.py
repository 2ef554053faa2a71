"""A lock stops a double click. Only the webhook records a payment whose answer was lost."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    with request.db as db:
        db.execute("BEGIN IMMEDIATE")
        if not till.column(db, request.order, "payment"):
            till.record(db, till.charge(request.order, key=None))
    return Reply(200, "paid")


till.serve(pay)
