"""Answers 202 once the order is in its outbox. A worker, a process of its own, pays."""

import sys
from sqlite3 import Connection

import shop
from web import Reply, Request


def accept(request: Request) -> Reply:
    row = [request.order, shop.new_key()]
    request.db.execute("INSERT OR IGNORE INTO outbox VALUES (?, ?, FALSE)", row)
    return Reply(202)


def send_outbox(db: Connection) -> None:
    for order, key in db.execute("SELECT order_id, key FROM outbox WHERE NOT is_sent").fetchall():
        shop.charge(db, order, key)
        db.execute("UPDATE outbox SET is_sent = TRUE WHERE order_id = ?", [order])


if sys.argv[1:] == ["worker"]:
    shop.work(send_outbox)
else:
    shop.serve(accept)
