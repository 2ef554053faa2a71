"""Guards its keys with a lock that a second instance does not share."""

import cached_keys
import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    if not shop.is_paid(request.db, request.order):
        shop.charge(request.db, request.order, cached_keys.of(request.db, request.order))
    return Reply()


shop.serve(pay)
