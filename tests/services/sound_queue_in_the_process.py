"""Answers 202, and pays from a queue in memory, which each start fills again. Its buyer polls."""

import threading
from queue import SimpleQueue
from sqlite3 import Connection

import shop
from web import Reply, Request

orders: SimpleQueue[int] = SimpleQueue()


def accept(request: Request) -> Reply:
    reply = shop.enqueue(request)
    orders.put(request.order)
    return reply


def pay_next(db: Connection) -> None:
    order = orders.get()
    try:
        if not shop.is_paid(db, order):
            shop.charge(db, order, "shop")
    except SystemExit:
        orders.put(order)


for unfinished in shop.queued(shop.open_database()):
    orders.put(unfinished)
threading.Thread(target=shop.work, args=[pay_next], daemon=True).start()
shop.serve(accept)
