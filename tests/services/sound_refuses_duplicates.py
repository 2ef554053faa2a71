"""Answers 409 for an order that is paid, or that another request is paying."""

import fcntl

import api
import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    # The lock ends with its process, so a crash leaves no order claimed.
    with open(api.STATE / f"order-{request.order}.lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return Reply(409, "This order is being paid.")
        if shop.is_paid(request.db, request.order):
            return Reply(409, "This order has been paid.")
        return shop.pay(request)


shop.serve(pay)
