"""The SDK's own key covers its retries, and not a second request."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    till.record(request.db, till.charge(request.order, key=None))
    return Reply(200, "paid")


till.serve(pay)
