"""Holds the order's lock while it pays, so a duplicate waits, and so does an early webhook."""

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    with request.db:
        # SQLite's nearest thing to SELECT … FOR UPDATE.
        request.db.execute("BEGIN IMMEDIATE")
        return shop.pay(request)


shop.serve(pay)
