"""Pays an order that it finds unpaid, under a key made for the request."""

import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    if not shop.is_paid(request.db, request.order):
        shop.charge(request.db, request.order, shop.new_key())
    return Reply()


shop.serve(pay)
