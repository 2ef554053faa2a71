"""Stores the order's key before it pays, but two requests at once can both find none."""

import time

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    key = shop.load(request.db, request.order)["key"]
    if key is None:
        time.sleep(shop.RACE_SECONDS)
        key = shop.new_key()
        request.db.execute("UPDATE orders SET key = ? WHERE id = ?", [key, request.order])
    shop.charge(request.db, request.order, key)
    return Reply()


shop.serve(pay)
